// The rules for names and sets of files.

const PROGRAM = "BW.EXE";
const LARGEST_UPLOAD = 1440 * 1024;
const DOS_NAME = /^[\w!#$%&'()@^`{}~-]{1,8}(\.[\w!#$%&'()@^`{}~-]{1,3})?$/;
const DEVICE = /^(CON|PRN|AUX|NUL|CLOCK\$|(COM|LPT)[1-9])(\.|$)/i;
const TEMPORARY = /\.[$!]/;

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
 * @param {{name: string, size: number}} file
 * @returns {string | undefined} Why the file cannot be uploaded, if it cannot.
 */
export function refusal({ name, size }) {
  if (!DOS_NAME.test(name)) {
    return "DOS needs a name of up to 8 letters or digits, a dot and up to 3 more, such as MAIL.SAV. Rename it.";
  }
  if (DEVICE.test(name)) return "DOS takes that name for a device. Rename it.";
  if (TEMPORARY.test(name)) return "The game uses such names while it saves. Rename it.";
  if (name.toUpperCase() === PROGRAM) return "The program always comes from this site.";
  if (size === 0) return "It is empty.";
  if (size > LARGEST_UPLOAD) return "It is larger than a floppy disk, so it is no file of this game.";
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
