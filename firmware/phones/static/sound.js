// Plays the table's cues, and holds the button that mutes them.

import { TUNES, VOICE } from "./constants.js";
import { fill, icon, recall, remember } from "./dom.js";

const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const WAVES = "M16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12";
const CROSS = "M16 9l6 6M22 9l-6 6";

export class Sound {
  constructor(button) {
    this.button = button;
    this.audio = null;
    this.setMuted(recall("muted") === "true");
    button.setAttribute("aria-label", "Mute");
    button.addEventListener("click", () => {
      this.setMuted(!this.muted);
      remember("muted", String(this.muted));
      this.wake();
    });
    // A browser lets a page make sound only after a touch or a key.
    for (const name of ["pointerup", "touchend", "keydown"]) addEventListener(name, () => this.wake());
  }

  setMuted(muted) {
    this.muted = muted;
    this.button.setAttribute("aria-pressed", muted);
    fill(this.button, [icon(SPEAKER + (muted ? CROSS : WAVES))]);
  }

  wake() {
    const Context = window.AudioContext || window.webkitAudioContext;
    if (this.muted || !Context) return;
    this.audio = this.audio || new Context();
    // With no audio device the page simply stays silent.
    if (this.audio.state !== "running") this.audio.resume().catch(() => {});
  }

  play(cues) {
    if (this.muted || !this.audio || this.audio.state !== "running") return;
    const now = this.audio.currentTime;
    for (const cue of cues.filter((each) => each in TUNES)) {
      for (const note of TUNES[cue]) this.note(now, note);
    }
  }

  // Plays a hal.sounds.Note, as hal.sounds.synthesize would.
  note(now, [at, length, pitch, endPitch, volume, buzz]) {
    const { fade, decay, harmonics } = VOICE;
    const [start, end] = [now + at, now + at + length];
    const [voice, level] = [this.audio.createOscillator(), this.audio.createGain()];
    const sines = Float32Array.from({ length: harmonics + 1 }, (_, n) => (n ? buzz ** (n - 1) : 0));
    const cosines = new Float32Array(sines.length);
    voice.setPeriodicWave(this.audio.createPeriodicWave(cosines, sines, { disableNormalization: true }));
    voice.frequency.setValueAtTime(pitch, start);
    voice.frequency.exponentialRampToValueAtTime(endPitch, end);
    const after = (seconds) => volume * Math.exp((-decay * seconds) / length);
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(after(fade), start + fade);
    level.gain.exponentialRampToValueAtTime(after(length - fade), end - fade);
    level.gain.linearRampToValueAtTime(0, end);
    voice.connect(level).connect(this.audio.destination);
    voice.start(start);
    voice.stop(end);
  }
}
