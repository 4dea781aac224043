// The Full screen button.

/** @typedef {Navigator & {keyboard?: {lock(codes: string[]): Promise<void>}}} KeyLockNavigator */

/** @param {HTMLButtonElement} button */
export function connectFullScreen(button) {
  button.hidden = !document.fullscreenEnabled;
  button.onclick = async () => {
    if (document.fullscreenElement) return document.exitFullscreen();
    await document.documentElement.requestFullscreen();
    // Where the browser allows it, a short Esc then goes to the game, and a long one leaves.
    await /** @type {KeyLockNavigator} */ (navigator).keyboard?.lock(["Escape"]).catch(() => {});
  };
}
