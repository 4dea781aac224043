// Plays the PC's sound. A browser allows that only after the first click or key.

/** How far ahead of the speaker the samples are queued, in seconds. */
const LEAST_DELAY = 0.06;
const MOST_DELAY = 0.25;

/**
 * @param {Dosbox} dosbox
 * @param {HTMLButtonElement} toggle
 */
export function connectSound(dosbox, toggle) {
  /** @type {AudioContext | undefined} */
  let context;
  let queuedUntil = 0;
  let isOn = true;

  for (const gesture of ["pointerup", "keydown"]) {
    addEventListener(gesture, () => void (context ??= new AudioContext()).resume());
  }
  toggle.onclick = () => {
    isOn = !isOn;
    toggle.textContent = isOn ? "Mute" : "Unmute";
  };

  dosbox.events().onSoundPush((samples) => {
    if (!isOn || context?.state !== "running" || samples.length === 0) return;
    if (queuedUntil > context.currentTime + MOST_DELAY) return;
    if (queuedUntil < context.currentTime) queuedUntil = context.currentTime + LEAST_DELAY;
    const buffer = context.createBuffer(1, samples.length, dosbox.soundFrequency());
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(queuedUntil);
    queuedUntil += buffer.duration;
  });
}
