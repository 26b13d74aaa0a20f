// Short sounds, synthesised so that there is nothing to download.
const NOTES = {
  turn: [660, 880], chips: [1900, 2500, 2100], win: [523, 659, 784, 1047], lose: [392, 330, 262],
  crash: [150, 110, 75], refuse: [190], low: [990, 990], chat: [1175],
  ochko: [784, 988, 1175], golden: [784, 988, 1175, 1568, 1976, 2349], freeze: [2093, 1760, 1568],
  victory: [523, 659, 784, 1047, 784, 1047, 1319],
};
let context;
let hiss;
let woken = false;

export const soundIsOn = () => document.documentElement.dataset.sound !== "off";

// Opening the audio device takes several frames, which the first tap would have to wait for.
export function prepareSound() {
  if (soundIsOn()) context ??= new AudioContext();
}

// Safari starts a context, or resumes one after a call or a locked screen, only inside a tap.
for (const gesture of ["pointerup", "touchend", "click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!soundIsOn() || navigator.userActivation?.isActive === false) return;
    prepareSound();
    woken = true;
    if (context.state !== "running") context.resume().catch(() => {});
  }, true);
}

// "card" and "piece" are taps; the other names are in NOTES.
export function playSound(name) {
  if (!soundIsOn() || !woken) return;
  if (NOTES[name]) NOTES[name].forEach((pitch, step) => note(pitch, step * (["chips", "freeze"].includes(name) ? 0.05 : 0.1)));
  else tap(name === "card" ? 2600 : 700);
}

function fading(start, seconds, loudness) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(loudness, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(context.destination);
  return gain;
}

function note(frequency, delay) {
  const start = context.currentTime + delay;
  const wave = new OscillatorNode(context, { frequency, type: "triangle" });
  wave.connect(fading(start, 0.22, frequency > 1500 ? 0.04 : 0.12));
  wave.start(start);
  wave.stop(start + 0.25);
}

function tap(frequency) {
  if (!hiss) {
    hiss = context.createBuffer(1, 4000, context.sampleRate);
    hiss.getChannelData(0).forEach((_, index, samples) => (samples[index] = Math.random() * 2 - 1));
  }
  const noise = new AudioBufferSourceNode(context, { buffer: hiss });
  noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency })).connect(fading(context.currentTime, 0.08, 0.5));
  noise.start();
}
