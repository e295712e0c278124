/** A few short sounds, made on the spot. They are off until the player asks for them. */
import { keptSwitch } from "./storage";

export const sound = keptSwitch("sound", false);

/** Each slides from one pitch to another, in hertz, over some seconds. */
const TONES = {
  clink: { wave: "triangle", from: 1500, to: 2100, seconds: 0.09 },
  tap: { wave: "sine", from: 420, to: 300, seconds: 0.07 },
  shot: { wave: "square", from: 700, to: 90, seconds: 0.18 },
  fall: { wave: "triangle", from: 330, to: 55, seconds: 0.7 },
  boom: { wave: "sawtooth", from: 120, to: 25, seconds: 0.8 },
  cheer: { wave: "triangle", from: 520, to: 1040, seconds: 0.35 },
} as const;

export type Tone = keyof typeof TONES;

let audio: AudioContext | undefined;

export function play(tone: Tone) {
  if (!sound.isOn()) return;
  audio ??= new AudioContext();
  audio.resume();
  const { wave, from, to, seconds } = TONES[tone];
  const end = audio.currentTime + seconds;
  const voice = new OscillatorNode(audio, { type: wave, frequency: from });
  const volume = new GainNode(audio, { gain: 0.15 });
  voice.frequency.exponentialRampToValueAtTime(to, end);
  volume.gain.exponentialRampToValueAtTime(0.001, end);
  voice.connect(volume).connect(audio.destination);
  voice.start();
  voice.stop(end);
}
