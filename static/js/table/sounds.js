// Quiet sounds, made on the spot.

/** @type {Record<string, {notes: number[], seconds: number, volume: number}>} */
const SOUNDS = {
  card: { notes: [240], seconds: 0.05, volume: 0.1 },
  refusal: { notes: [165, 131], seconds: 0.12, volume: 0.07 },
  win: { notes: [523, 659, 784, 1047], seconds: 0.45, volume: 0.06 },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {"card" | "refusal" | "win"} name */
export function playSound(name) {
  // Browsers allow no sound before the player has touched the page.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const { notes, seconds, volume } = SOUNDS[name];
  for (const [turn, frequency] of notes.entries()) {
    const start = audio.currentTime + turn * 0.1;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(volume, start);
    loudness.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}
