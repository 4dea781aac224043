// The Files window: lists the player's files, and downloads, uploads and deletes them.

import { ask, create, element } from "./elements.js";
import { dosName, numbered, refusal } from "./files.js";

/** @typedef {import("./machine.js").Machine} Machine */

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Machine} machine
 * @param {File} upload
 * @returns {Promise<string>} What became of the file.
 */
async function add({ changeFolder }, upload) {
  const file = dosName(upload.name);
  const reason = refusal(file, upload.size, await upload.slice(0, 32).text());
  if (reason) return `${upload.name} was not added. ${reason}`;
  const bytes = new Uint8Array(await upload.arrayBuffer());
  if (await changeFolder({ action: "create", file, bytes })) {
    return file === upload.name.toUpperCase() ? `${file} was added.` : `${upload.name} was added as ${file}, for DOS.`;
  }

  const answer = await ask(`There is already a file called ${file}.`, ["Keep both", "Replace", "Cancel"]);
  if (answer === "Replace") {
    await changeFolder({ action: "replace", file, bytes });
    return `${file} was replaced.`;
  }
  if (answer !== "Keep both") return `${file} was not added.`;
  for (let number = 2; ; number++) {
    const other = numbered(file, number);
    if (await changeFolder({ action: "create", file: other, bytes })) return `${file} was added as ${other}.`;
  }
}

/**
 * Deletes a file after a question. One that came with the game goes back to how it came.
 * @param {Machine} machine
 * @param {string} file
 * @param {Uint8Array | undefined} original
 */
async function remove({ changeFolder }, file, original) {
  const question = original ? `Delete your ${file}, and go back to the game's own?` : `Delete ${file} for good?`;
  if ((await ask(question, ["Cancel", "Delete"])) !== "Delete") return;
  await changeFolder(original ? { action: "replace", file, bytes: original } : { action: "delete", file });
}

/**
 * @param {Machine} machine
 * @param {Files} files The player's files.
 * @param {Files} shipped
 */
export function listFiles(machine, files, shipped) {
  const sorted = [...files].sort(([one], [other]) => one.localeCompare(other));
  const rows = sorted.map(([name, { bytes }]) => {
    /** @type {(verb: string, onclick: () => void) => HTMLElement} */
    const button = (verb, onclick) => create("button", { textContent: verb, ariaLabel: `${verb} ${name}`, onclick });
    const row = create("li", {});
    row.append(
      create("b", { textContent: name }),
      create("small", { textContent: `${Math.ceil(bytes.length / 1024)} KB` }),
      button("Download", () => download(name, bytes)),
      button("Delete", () => remove(machine, name, shipped.get(name)?.bytes)),
    );
    return row;
  });
  element("file-list", HTMLElement).replaceChildren(...rows);
}

/** @param {Machine} machine */
export function connectFileDialog(machine) {
  const dialog = element("files", HTMLDialogElement);
  const picker = element("picker", HTMLInputElement);
  const results = element("upload-results", HTMLElement);
  const open = () => {
    results.replaceChildren();
    if (dialog.open) return;
    // Closing gives the focus back at once to whatever had it, so the game misses no key.
    element("screen", HTMLElement).focus({ preventScroll: true });
    dialog.showModal();
  };

  /** @type {(uploads: File[]) => Promise<void>} */
  const addAll = async (uploads) => {
    open();
    for (const upload of uploads) {
      const result = await add(machine, upload).catch(() => `${upload.name} could not be read.`);
      results.append(create("p", { textContent: result }));
    }
  };

  element("open-files", HTMLElement).onclick = open;
  element("upload", HTMLElement).onclick = () => picker.click();
  picker.onchange = () => {
    void addAll([...(picker.files ?? [])]);
    picker.value = "";
  };
  // Left to the browser, a dropped file would open in place of the game.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (!element("question", HTMLDialogElement).open) void addAll([...(event.dataTransfer?.files ?? [])]);
  });
}
