// The player's files in the browser's IndexedDB, a record for each.

const NAME = "board-warfare";
const STORE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

/**
 * Waits until no other tab has the game open, and keeps others out until this one closes.
 * @param {() => void} onWait
 * @returns {Promise<void>}
 */
export function lockDatabase(onWait) {
  return new Promise((resolve, reject) => {
    const hold = () => new Promise(() => resolve());
    navigator.locks
      .request(NAME, { ifAvailable: true }, (lock) => {
        if (lock) return hold();
        onWait();
        return navigator.locks.request(NAME, hold);
      })
      .catch(reject);
  });
}

/** @returns {Promise<Files>} */
export async function readDatabase() {
  const database = await open();
  const store = database.transaction(STORE).objectStore(STORE);
  const [names, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
  database.close();
  return new Map(names.map((name, index) => [String(name), contents[index]]));
}

/**
 * Makes all of the changes, or none.
 * @param {Files} written
 * @param {string[]} deleted
 * @returns {Promise<void>}
 */
export async function changeDatabase(written, deleted) {
  const database = await open();
  const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
  database.close();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      const store = transaction.objectStore(STORE);
      deleted.forEach((name) => store.delete(name));
      written.forEach((file, name) => store.put(file, name));
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
