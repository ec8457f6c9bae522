// A tone for the score under the cursor: the higher the score, the higher the pitch. Below 0 it buzzes.

import { regionAt } from "./point_facts.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Place } from "../types.js" */

// In hertz. The board's scores reach an octave to either side.
const PITCH_AT_ZERO = 440;
const [SECONDS, VOLUME] = [0.18, 0.15];

/** @type {(plot: Plot, place: Place) => number | undefined} From −1 to 1. Without a score, each class has a level. */
function levelAt(plot, place) {
  const { label, score } = regionAt(plot, place);
  if (label === undefined) return undefined;
  if (score === undefined) return (2 * label) / ((plot.stage.session.document?.classes.length ?? 2) - 1) - 1;
  const [left, right, bottom, top] = plot.projection.window;
  const corners = [left, right].flatMap((x) => [bottom, top].map((y) => regionAt(plot, [x, y]).score ?? 0));
  return score / (Math.max(...[score, ...corners].map(Math.abs)) || 1);
}

export class Tone {
  /** @type {{context: AudioContext, wave: OscillatorNode, volume: GainNode} | null} */
  #sound = null;

  get isOn() {
    return this.#sound !== null;
  }

  toggle() {
    if (this.isOn) return this.stop();
    const context = new AudioContext();
    const [wave, volume] = [new OscillatorNode(context), new GainNode(context, { gain: 0 })];
    wave.connect(volume).connect(context.destination);
    wave.start();
    this.#sound = { context, wave, volume };
  }

  stop() {
    this.#sound?.context.close();
    this.#sound = null;
  }

  /** @type {(plot: Plot, pixel: Place) => void} */
  play(plot, pixel) {
    if (!this.#sound || !plot.spec.editable) return;
    const level = levelAt(plot, plot.projection.place(pixel));
    if (level === undefined) return;
    const { context, wave, volume } = this.#sound;
    wave.type = level < 0 ? "sawtooth" : "sine";
    wave.frequency.value = PITCH_AT_ZERO * 2 ** level;
    // It rises and fades, since a sudden start would click.
    volume.gain.cancelScheduledValues(0);
    volume.gain.setTargetAtTime(level < 0 ? VOLUME / 2 : VOLUME, context.currentTime, 0.01);
    volume.gain.setTargetAtTime(0, context.currentTime + SECONDS, 0.03);
  }
}
