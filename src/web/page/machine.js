// The emulated PC: starts DOSBox in a worker, with the game's folder as drive C.

const STARTED = "Starting Board Warfare.";
const ENDED = "Board Warfare has ended.";
const FAILED = "Board Warfare has stopped.";
const ENTER = 257;

const CONFIGURATION = `
[sdl]
autolock=false
[dosbox]
memsize=4
[cpu]
cycles=fixed 20000
[mixer]
rate=44100
[autoexec]
@echo off
mount c GAME
c:
:again
cls
echo ${STARTED}
BW.EXE
if errorlevel 1 echo ${FAILED}
if not errorlevel 1 echo ${ENDED}
pause >nul
goto again
`;

/** @typedef {"playing" | "ended" | "failed"} GameState */

/**
 * @typedef {object} Machine
 * @property {Dosbox} dosbox
 * @property {(request: FolderRequest) => Promise<boolean>} changeFolder
 * @property {() => void} playAgain
 */

/**
 * @typedef {object} Listeners
 * @property {(files: Files) => void} onFiles Gets the whole folder after each change.
 * @property {(state: GameState, printed?: string) => void} onState
 * @property {(cause: string) => void} onCrash
 */

/**
 * @param {WebAssembly.Module} module
 * @param {Files} files
 * @param {Listeners} listeners
 * @returns {Promise<Machine>}
 */
export async function startMachine(module, files, { onFiles, onState, onCrash }) {
  const worker = new Worker("worker.js");
  worker.addEventListener("error", (event) => onCrash(event.message ?? "its script did not load"));
  worker.addEventListener("message", ({ data }) => data?.files && onFiles(data.files));

  const sessionId = "game";
  const contents = [
    { dosboxConf: CONFIGURATION, jsdosConf: { version: emulators.version } },
    // Copies, since the emulator takes the buffers away.
    ...[...files].map(([name, { bytes }]) => ({ path: `GAME/${name}`, contents: bytes.slice() })),
  ];
  const starting = emulators.backend(contents, {
    sessionId,
    net: null,
    sendMessageToServer: (name, props, transfer = []) => worker.postMessage({ name, props }, transfer),
    initMessageHandler: (handle) =>
      worker.addEventListener("message", ({ data }) => handle(data?.name, data?.props)),
  });
  worker.postMessage({ name: "wc-install", props: { module, sessionId } });
  const dosbox = await starting;

  let printed = "";
  dosbox.events().onStdout((text) => {
    printed += text;
    if (text.includes(STARTED)) onState("playing");
    if (text.includes(ENDED)) onState("ended");
    if (text.includes(FAILED)) onState("failed", printed.split(STARTED).at(-1)?.split(FAILED)[0]?.trim());
  });

  /** @type {Machine["changeFolder"]} */
  const changeFolder = (folderRequest) =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ folderRequest }, [port2]);
    });
  // The emulator has given every file today's date.
  const dates = new Map([...files].map(([name, { modified }]) => [name, modified]));
  await changeFolder({ action: "watch", dates });
  return { dosbox, changeFolder, playAgain: () => dosbox.simulateKeyPress(ENTER) };
}
