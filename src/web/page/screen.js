// Draws the PC's screen on a canvas. The style sheet scales it to 4:3.

/**
 * @param {Dosbox} dosbox
 * @param {HTMLCanvasElement} canvas
 */
export function connectScreen(dosbox, canvas) {
  let isDue = false;
  const draw = async () => {
    isDue = false;
    if (dosbox.width() === 0) return;
    const picture = await dosbox.screenshot();
    if (canvas.width !== picture.width) canvas.width = picture.width;
    if (canvas.height !== picture.height) canvas.height = picture.height;
    canvas.getContext("2d")?.putImageData(picture, 0, 0);
  };
  const drawSoon = () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  };
  dosbox.events().onFrame(drawSoon);
  drawSoon();
}
