// The sound of an alert: three rising notes, made on the spot.
const NOTES_HZ = [587, 740, 988];
const SECONDS_APART = 0.13;
const SECONDS_TO_FADE = 0.7;
const START_MS = 500;
let audio, resting;

export const canChime = "AudioContext" in window;

// Return whether the browser lets this page make a sound. It rests afterwards, to spare the battery.
async function start() {
  if (!canChime) return false;
  audio ??= new AudioContext();
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend().catch(() => {}), 2000);
  // Until the page has been touched, this promise is never settled.
  await Promise.race([audio.resume().catch(() => {}), new Promise((resolve) => setTimeout(resolve, START_MS))]);
  return audio.state === "running";
}

let isUnlocked = false;

// Call this during a tap. Safari lets a page make a sound later only if it has started one then.
export async function unlockTheChime() {
  isUnlocked ||= await start();
}

export async function chime() {
  if (!(await start())) return; // or the notes would wait, and sound at the next tap
  NOTES_HZ.forEach((frequency, at) => {
    const from = audio.currentTime + at * SECONDS_APART;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, from);
    volume.gain.linearRampToValueAtTime(0.25, from + 0.015);
    volume.gain.exponentialRampToValueAtTime(0.001, from + SECONDS_TO_FADE);
    tone.connect(volume).connect(audio.destination);
    tone.start(from);
    tone.stop(from + SECONDS_TO_FADE);
  });
}
