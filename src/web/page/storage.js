// Keeps the database equal to the player's files, and says so when it cannot.

import { changeDatabase, lockDatabase, readDatabase } from "./database.js";
import { differing } from "./files.js";

const RETRY_MS = 3000;
const ADVICE = "You can play on, but download your saves from Files before you leave.";
const BLOCKED = `This browser does not let the page store files. ${ADVICE}`;
const INSECURE = `The page can store files only when its address starts with https. ${ADVICE}`;
const FULL = `The browser's storage is full, so your latest changes are not stored. ${ADVICE}`;

export class PlayerStorage {
  /** @type {Files} */
  #stored = new Map();
  /** @type {Files} */
  #wanted = new Map();
  /** Stays false if the database could not be read, so that nothing in it is overwritten. */
  #isOpen = false;
  #isWriting = false;
  #onProblem;

  /** @param {(message: string) => void} onProblem Gets an empty message once all is well again. */
  constructor(onProblem) {
    this.#onProblem = onProblem;
  }

  /**
   * @param {() => void} onWait Called if another tab has to close first.
   * @returns {Promise<Files>} The files of earlier visits.
   */
  async open(onWait) {
    try {
      await lockDatabase(onWait);
      this.#wanted = this.#stored = await readDatabase();
      this.#isOpen = true;
    } catch {
      this.#onProblem(isSecureContext ? BLOCKED : INSECURE);
    }
    return this.#stored;
  }

  /** @returns {boolean} Whether closing the page now would lose a change. */
  get isBehind() {
    return this.#wanted.size !== this.#stored.size || differing(this.#wanted, this.#stored).size > 0;
  }

  /** @param {Files} files All of the player's files. Any other is deleted. */
  keep(files) {
    // With the first file, asks the browser not to clear this site's storage when it needs room.
    if (this.#isOpen && this.#wanted.size === 0 && files.size > 0) navigator.storage.persist().catch(() => {});
    this.#wanted = files;
    if (this.#isOpen && !this.#isWriting) void this.#write();
  }

  async #write() {
    this.#isWriting = true;
    while (this.isBehind) {
      const files = this.#wanted;
      const deleted = [...this.#stored.keys()].filter((name) => !files.has(name));
      try {
        // All of them, since the browser may have cleared the database since the last time.
        await changeDatabase(files, deleted);
        this.#stored = files;
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        this.#onProblem(isFull ? FULL : BLOCKED);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#onProblem("");
    this.#isWriting = false;
  }
}
