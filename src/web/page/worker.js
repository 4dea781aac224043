// Runs the emulator, and tells the page whenever the game's folder changes.
//
// The folder is read here, between two of the emulator's time slices, so each report is of one
// instant. Reading file by file from the page could miss a save while the game renames it.

importScripts("emulator/wdosbox.js");

const FOLDER = "/home/web_user/GAME/";
const POLL_MS = 100;
/** The game writes a file under such a name until it is whole. */
const DRAFT = /\.\$[A-Z]{2}$/;

/** @returns {string[]} */
function wholeFiles() {
  return Module.FS.readdir(FOLDER).filter((name) => !name.startsWith(".") && !DRAFT.test(name));
}

/** @returns {string} Text that changes whenever a file is written, renamed or deleted. */
function fingerprint() {
  const entries = wholeFiles().map((name) => {
    const { ino, size, mtime } = Module.FS.stat(FOLDER + name);
    return [name, ino, size, mtime];
  });
  return JSON.stringify(entries);
}

/** @param {string} path */
function read(path) {
  return { bytes: Module.FS.readFile(path), modified: Module.FS.stat(path).mtime.getTime() };
}

/** Reports the folder once it has stopped changing, so not in the middle of a row of renames. */
function watch() {
  let previous = "";
  let reported = "";
  setInterval(() => {
    const current = fingerprint();
    if (current === previous && current !== reported) {
      reported = current;
      postMessage({ files: new Map(wholeFiles().map((name) => [name, read(FOLDER + name)])) });
    }
    previous = current;
  }, POLL_MS);
}

/**
 * @param {FolderRequest} request
 * @returns {boolean} False if the file to create exists, or the file to delete does not.
 */
function carryOut(request) {
  if (request.action === "watch") {
    request.dates.forEach((date, name) => Module.FS.utime(FOLDER + name, date, date));
    watch();
    return true;
  }
  const exists = wholeFiles().includes(request.file);
  if (request.action === "delete") {
    if (!exists) return false;
    Module.FS.unlink(FOLDER + request.file);
  } else {
    if (exists && request.action === "create") return false;
    Module.FS.writeFile(FOLDER + request.file, request.bytes);
  }
  // DOSBox keeps its own list of the folder.
  Module._rescanFilesystem();
  return true;
}

addEventListener("message", ({ data, ports }) => {
  if (data?.folderRequest) ports[0].postMessage(carryOut(data.folderRequest));
});
