// The weights of a replay's step as images, and what the step added to them.

import { make } from "../browser/dom.js";
import { View } from "../view.js";
import { Images } from "./images.js";
import { SHADES } from "./tile.js";

/** @import { Run, RunState } from "../replay/run.js" */
/** @import { Timeline } from "../replay/timeline.js" */
/** @import { Spec } from "../types.js" */
/** @import { Tile } from "./tile.js" */

/** @param {number[]} values */
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

export class WeightSteps extends View {
  #update = new Images(this.stage);
  #classes = new Images(this.stage);
  element = make("div", { class: "lc-weight-steps" }, this.#update.element, this.#classes.element);
  /** @type {Spec} */
  #spec = {};

  /** @param {Spec} spec */
  update(spec) {
    this.#spec = spec;
    this.stage.workedSteps.add(this);
  }

  dispose() {
    this.stage.workedSteps.delete(this);
  }

  /** @type {(timeline: Timeline, state: RunState) => void} */
  show({ run }, state) {
    if (run.spec.width !== this.#spec.features.length) return;
    const hasMany = state.weights.length > 1;
    this.#update.show(this.#equation(run, state), "", "large");
    this.#classes.element.hidden = !hasMany;
    const tiles = run.classes.map((label, k) =>
      this.#weights(run, k, state.weights[k] ?? [], "weights", `[[${label}]]`),
    );
    if (hasMany) this.#classes.show(tiles, "", "strip");
  }

  /** @type {(run: Run, state: RunState) => Tile[]} Old weights + change = new weights. Of many, the point's class's. */
  #equation(run, { weights, before, visit }) {
    const hasMany = weights.length > 1;
    const k = hasMany ? (visit?.own ?? 0) : 0;
    const [old, now] = [(before ?? weights)[k], weights[k]];
    const whose = hasMany ? ` of [[${run.classes[k]}]]` : "";
    // One scale for both, so that only the pixels that changed look different.
    const scale = largest([...this.#pixels(run, old), ...this.#pixels(run, now)]);
    const first = this.#weights(
      run,
      k,
      old,
      "weights before the step",
      `before${whose && `: [[${run.classes[k]}]]`}`,
      scale,
    );
    const last = { ...this.#weights(run, k, now, "weights after the step", `weights${whose}`, scale), sign: "=" };
    if (!run.spec.updates || !visit) {
      const change = now.map((weight, j) => weight - old[j]);
      return [first, { ...this.#weights(run, k, change, "changes", before ? "change" : "no change"), sign: "+" }, last];
    }
    const isAdded = hasMany || visit.own === 1;
    const done = before ? `wrong, so it is ${isAdded ? "added" : "subtracted"}` : "right, so nothing changes";
    const pixels = this.#pixels(run, visit.phi);
    /** @type {Tile} */
    const picture = {
      shades: this.#shades(pixels, largest(pixels)),
      shape: this.#spec.shape,
      colours: ["ink", "muted"],
      description: `Example ${visit.index + 1}, a picture of ${this.#name(visit.label)}. It was ${done}.`,
      caption: `[[${visit.label}]] was ${before ? "**wrong**" : "right"}`,
      sign: before ? (isAdded ? "+" : "−") : "\u00a0",
    };
    return [first, picture, before ? last : { ...last, sign: "\u00a0" }];
  }

  /** @type {(run: Run, k: number, row: number[], name: string, caption: string, scale?: number) => Tile} */
  #weights(run, k, row, name, caption, scale = undefined) {
    const pixels = this.#pixels(run, row);
    const [low, high] = run.classes.length > 2 ? [null, run.classes[k]] : [run.classes[0], run.classes[1]];
    // As in linclass_app/panels/why/images/tiles.py.
    const colours = low === null ? ["accent", "muted"] : [high, low].map((label) => this.stage.theme.styleOf(label)[1]);
    const [most, width] = [Math.max(...pixels), this.#spec.shape[1]];
    const at = pixels.indexOf(most);
    let fact = most > 0 ? `The largest is in row ${Math.floor(at / width) + 1}, column ${(at % width) + 1}.` : "";
    if (!largest(pixels)) fact = "All are 0.";
    return {
      shades: this.#shades(pixels, scale ?? largest(pixels)),
      shape: this.#spec.shape,
      colours,
      description: `The ${name}, for ${this.#name(high)}. ${fact}`,
      caption,
    };
  }

  /** @type {(run: Run, row: number[]) => number[]} Without the bias, and with 0 for each pixel that is not in use. */
  #pixels(run, row) {
    const { shape, features } = this.#spec;
    const pixels = Array(shape[0] * shape[1]).fill(0);
    row.slice(1 - run.spec.firstWeight).forEach((value, j) => (pixels[features[j]] = value));
    return pixels;
  }

  /** @type {(pixels: number[], scale: number) => number[]} */
  #shades(pixels, scale) {
    return pixels.map((value) => Math.round((SHADES * value) / scale) || 0);
  }

  /** @param {number} label */
  #name(label) {
    return this.stage.session.document?.classes[label];
  }
}
