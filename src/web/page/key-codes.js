// Turns what the player typed, on any layout, into the keys that type it on the PC's US keyboard.

const SHIFT = 340;
const CONTROL = 341;
const KEYPAD_0 = 320;
const F1 = 290;

/** The emulator's codes. That of a key which types is its capital letter or its sign, in ASCII. */
const NAMED = new Map(
  Object.entries({
    Escape: 256,
    Enter: 257,
    Tab: 258,
    Backspace: 259,
    Insert: 260,
    Delete: 261,
    ArrowRight: 262,
    ArrowLeft: 263,
    ArrowDown: 264,
    ArrowUp: 265,
    PageUp: 266,
    PageDown: 267,
    Home: 268,
    End: 269,
    F1,
    F2: F1 + 1,
    F3: F1 + 2,
    F4: F1 + 3,
    F5: F1 + 4,
    F6: F1 + 5,
    F7: F1 + 6,
    F8: F1 + 7,
    F9: F1 + 8,
  }),
);
const PLAIN = "abcdefghijklmnopqrstuvwxyz1234567890`-=[]\\;',./ ";
const SHIFTED = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()~_+{}|:"<>?';

/**
 * @param {string} character
 * @returns {number[]} The keys to hold together; none if the PC cannot type it.
 */
export function keysOfCharacter(character) {
  if (character.length !== 1) return [];
  if (PLAIN.includes(character)) return [character.toUpperCase().charCodeAt(0)];
  const index = SHIFTED.indexOf(character);
  return index < 0 ? [] : [SHIFT, ...keysOfCharacter(PLAIN[index])];
}

/**
 * @param {KeyboardEvent} event
 * @returns {number[]} The keys to hold together; none if the key is left to the browser.
 */
export function keysOfEvent(event) {
  const { key, code } = event;
  // A letter of another alphabet stands for the Latin one on the same key.
  const isOtherAlphabet = /^(?!\p{Script=Latin})\p{Letter}$/u.test(key) && /^Key[A-Z]$/.test(code);
  const character = isOtherAlphabet ? code[3].toLowerCase() : key;

  if (!event.getModifierState("AltGraph")) {
    if (event.ctrlKey && !event.shiftKey && character === "c") return [CONTROL, ...keysOfCharacter("c")];
    // A Mac types signs such as \ with Alt, but Alt with a letter or an arrow is a shortcut.
    if (event.ctrlKey || event.metaKey || (event.altKey && /^\w/.test(key))) return [];
  }
  const named = NAMED.get(key);
  if (named) return key === "Tab" && event.shiftKey ? [SHIFT, named] : [named];
  // The PC's NumLock is off, so its number pad types digits with Shift.
  if (/^Numpad\d$/.test(code) && /^\d$/.test(key)) return [SHIFT, KEYPAD_0 + Number(key)];
  return keysOfCharacter(character);
}
