// The rattle of the dice and two tunes, made with Web Audio, and the switch that turns them off.
"use strict";

const SOUND_SETTING = "twenty-one sound"; // in localStorage
const TUNES = { hit: [784, 1175], row: [523, 659, 784, 1047], end: [392, 523, 659, 784, 0, 659, 784, 1047] }; // Hz
const NOTE = 0.11; // seconds from one note to the next
const TOO_LATE = 300; // ms after which a sound no longer belongs to what is seen

let speaker; // the AudioContext
let speakerRest;
let soundOn = true;
try {
  soundOn = localStorage.getItem(SOUND_SETTING) !== "off";
} catch {} // storage is forbidden

const showSoundSwitch = () => $("#sound")?.setAttribute("aria-checked", soundOn);

function switchSound() {
  soundOn = !soundOn;
  showSoundSwitch();
  rattle([0, 70]);
  try {
    localStorage.setItem(SOUND_SETTING, soundOn ? "on" : "off");
  } catch {}
}

// Browsers start a speaker only during a tap. It is put to rest afterwards, to save the battery.
function wakeSpeaker() {
  speaker ??= new AudioContext();
  clearTimeout(speakerRest);
  speakerRest = setTimeout(() => speaker.suspend(), 5000);
  return speaker.resume();
}

async function sound(play) {
  if (!soundOn) return;
  const [awake, asked] = [wakeSpeaker(), performance.now()];
  if (speaker.state !== "running") await awake;
  if (performance.now() - asked < TOO_LATE) play(speaker.currentTime);
}

function fading(time, volume, seconds) {
  const gain = new GainNode(speaker);
  gain.gain.setValueAtTime(volume, time);
  gain.gain.exponentialRampToValueAtTime(0.001, time + seconds);
  gain.connect(speaker.destination);
  return gain;
}

function tone(time, frequency, volume, seconds) {
  const wave = new OscillatorNode(speaker, { type: "triangle", frequency });
  wave.connect(fading(time, volume, seconds));
  wave.start(time);
  wave.stop(time + seconds);
}

// One knock for each of these times, in ms from now. A knock is a burst of noise over a low thud.
function rattle(times) {
  sound((now) => {
    const buffer = speaker.createBuffer(1, speaker.sampleRate / 20, speaker.sampleRate);
    buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
    for (const ms of times) {
      const [time, volume] = [now + ms / 1000, 1 - ms / 1000];
      const noise = new AudioBufferSourceNode(speaker, { buffer });
      const pitch = new BiquadFilterNode(speaker, { type: "bandpass", frequency: 1800 + 2200 * Math.random(), Q: 4 });
      noise.connect(pitch).connect(fading(time, 1.6 * volume, 0.045));
      noise.start(time);
      tone(time, 320 + 260 * Math.random(), 0.18 * volume, 0.05);
    }
  });
}

function tune(name) {
  sound((now) => TUNES[name].forEach((frequency, at) => frequency && tone(now + at * NOTE, frequency, 0.22, 0.6)));
}

function vibrate(pattern) {
  if (soundOn) navigator.vibrate?.(pattern);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#sound")) switchSound();
  else if (soundOn && target.closest("#throwing, #start, #move, a[href$='/screen'], .screen")) wakeSpeaker();
});
