// The rules for names and sets of files.

const PROGRAM = "BW.EXE";
const LARGEST_UPLOAD = 1440 * 1024;
const DOS_NAME = /^[\w!#$%&'()@^`{}~-]{1,8}(\.[\w!#$%&'()@^`{}~-]{1,3})?$/;
const DEVICE = /^(CON|PRN|AUX|NUL|CLOCK\$|(COM|LPT)[1-9])(\.|$)/i;
const TEMPORARY = /\.[$!]/;
const SAVE = /^Board Warfare (Gauntlet )?save/;

/**
 * @param {Files} files
 * @param {Files} others
 * @returns {Files} Those of `files` that `others` lacks, or holds with other contents.
 */
export function differing(files, others) {
  const entries = [...files].filter(([name, { bytes }]) => {
    const other = others.get(name)?.bytes;
    return other?.length !== bytes.length || bytes.some((byte, index) => byte !== other[index]);
  });
  return new Map(entries);
}

/**
 * Browsers and mail programs change names, so any name is taken.
 * @param {string} name
 * @returns {string} A legal DOS name. `quick (1).sav` gives QUICK1.SAV.
 */
export function dosName(name) {
  if (DOS_NAME.test(name)) return name.toUpperCase();
  const dot = name.includes(".") ? name.lastIndexOf(".") : name.length;
  /** @type {(part: string, length: number) => string} */
  const plain = (part, length) => part.normalize("NFD").replace(/[^\w-]/g, "").slice(0, length).toUpperCase();
  const [stem, extension] = [plain(name.slice(0, dot), 8) || "FILE", plain(name.slice(dot), 3)];
  return extension ? `${stem}.${extension}` : stem;
}

/**
 * @param {string} name A DOS name.
 * @param {number} size
 * @param {string} start The file's first bytes.
 * @returns {string | undefined} Why the file cannot be uploaded, if it cannot.
 */
export function refusal(name, size, start) {
  if (DEVICE.test(name)) return "DOS takes that name for a device. Rename it.";
  if (TEMPORARY.test(name)) return "The game uses such names while it saves. Rename it.";
  if (name === PROGRAM) return "The program always comes from this site.";
  if (size === 0) return "It is empty.";
  if (size > LARGEST_UPLOAD) return "It is larger than a floppy disk, so it is no file of this game.";
  if (name.endsWith(".SAV") && !SAVE.test(start)) return "It is not a Board Warfare save.";
  return undefined;
}

/**
 * @param {string} name
 * @param {number} number
 * @returns {string} Such as MAIL2.SAV. The number takes the place of a long name's last letters.
 */
export function numbered(name, number) {
  return name.replace(/^[^.]+/, (stem) => stem.slice(0, 8 - String(number).length) + number);
}
