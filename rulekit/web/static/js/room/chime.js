// The sound that tells a guest that it is their turn.

import { $ } from "../dom.js";
import { recall, remember } from "../memory.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;
const LOUDNESS = 0.2;

let audio = null;
let wanted = true;

/** The setting is the browser's and not one window's, so a sound that is off is off in every tab. */
function readSetting() {
  wanted = recall("localStorage", "sound", wanted);
  $("#sound").checked = wanted;
}

/** A browser allows sound only once the page has been touched. */
function allowSound() {
  if (!wanted || !window.AudioContext) return;
  audio ??= new AudioContext();
  // A refusal leaves it silent until the next touch.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** Play the sound, unless it is off. One that the browser does not allow yet is dropped, so that it cannot come late. */
export function chime() {
  if (!wanted || audio?.state !== "running") return;
  NOTES_HZ.forEach((frequency, at) => {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(LOUDNESS, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    const note = new OscillatorNode(audio, { frequency });
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  });
}

/** Bring the switch in the settings to life, and get ready to make a sound. */
export function buildChime() {
  readSetting();
  $("#sound").parentElement.hidden = false;
  $("#sound").addEventListener("change", () => {
    wanted = $("#sound").checked;
    remember("localStorage", "sound", wanted);
    allowSound();
  });
  addEventListener("storage", readSetting);
  addEventListener("pageshow", readSetting);
  for (const touch of ["click", "keydown"]) addEventListener(touch, allowSound);
  if (navigator.userActivation?.hasBeenActive) allowSound();
}
