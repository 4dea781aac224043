// Fetches the emulator and the game's files.

const EMULATOR = "emulator/wdosbox.wasm";
const GAME = "game/";

/**
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function fetchCurrent(path) {
  // The browser must check its cached copy, or a new BW.EXE could meet old data files.
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} gave error ${response.status}`);
  return response;
}

/**
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<{module: WebAssembly.Module, shipped: Files}>}
 */
export async function loadSite(onProgress) {
  /** @type {Record<string, number>} */
  const sizes = await (await fetchCurrent("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;

  /** @type {(path: string) => Promise<Uint8Array<ArrayBuffer>>} */
  const load = async (path) => {
    const counter = new TransformStream({
      transform(chunk, output) {
        received += chunk.length;
        onProgress(received / total);
        output.enqueue(chunk);
      },
    });
    const body = (await fetchCurrent(path)).body?.pipeThrough(counter);
    return new Uint8Array(await new Response(body).arrayBuffer());
  };

  const gameFiles = Object.keys(sizes)
    .filter((path) => path.startsWith(GAME))
    .map(async (path) => {
      const file = { bytes: await load(path), modified: Date.now() };
      return /** @type {const} */ ([path.slice(GAME.length), file]);
    });
  const [module, entries] = await Promise.all([
    load(EMULATOR).then((bytes) => WebAssembly.compile(bytes)),
    Promise.all(gameFiles),
  ]);
  return { module, shipped: new Map(entries) };
}
