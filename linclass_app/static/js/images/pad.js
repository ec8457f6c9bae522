// A pad to draw on, by pointer or by keyboard. It sends its strokes, and the engine makes an image of them.

import { make, setAttribute } from "../browser/dom.js";
import { Field } from "../controls/field.js";

/** @import { Stage } from "../stage.js" */
/** @import { Place, Spec } from "../types.js" */

// As in linclass_app/panels/why/images/drawing.py.
const [SIDE, PEN_UP] = [100, -1];
// In units of the pad.
const [LEAST_STEP, KEY_STEP] = [2, 5];
/** @type {Record<string, Place>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SVG = "http://www.w3.org/2000/svg";

/** @type {(code: number) => Place} */
const placeOf = (code) => [Math.floor(code / SIDE), code % SIDE];

/** @param {number} part */
const onPad = (part) => Math.max(0, Math.min(SIDE - 1, Math.round(part)));

/** @param {number[]} codes Leave out every second place, but no end of a stroke. */
function thinned(codes) {
  return codes.filter((code, i) => i % 2 === 0 || [codes[i - 1], code, codes[i + 1] ?? PEN_UP].includes(PEN_UP));
}

export class Pad extends Field {
  #ink = document.createElementNS(SVG, "path");
  #cursor = document.createElementNS(SVG, "circle");
  #sheet = make("div", { tabindex: 0, role: "application", "data-testid": "pad" });
  #status = make("p", { class: "lc-unseen", role: "status" });
  element = make("div", { class: "lc-pad" }, this.#sheet, this.#status);
  /** @type {number[]} */
  #codes = [];
  /** @type {Place} */
  #pen = [SIDE / 2, SIDE / 5];
  /** That of the stroke under way, or 0 while the pen is up. */
  #gesture = 0;
  /** @type {number | null} */
  #pointer = null;
  /** @type {Set<string>} Two arrows together move the pen at a slant. */
  #arrows = new Set();

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    const svg = this.#sheet.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("viewBox", `0 0 ${SIDE - 1} ${SIDE - 1}`);
    svg.setAttribute("aria-hidden", "true");
    svg.append(this.#ink, this.#cursor);
    this.#cursor.setAttribute("r", "5");
    this.#listenToPointers();
    this.#listenToKeys();
  }

  /** @param {Spec} spec */
  update(spec) {
    this.describe(spec, this.#sheet);
    if (this.#gesture || this.isPending) return;
    this.#codes = [...spec.value];
    this.#draw();
    if (this.#status.dataset.outcome !== spec.outcome) this.#status.textContent = spec.outcome;
    this.#status.dataset.outcome = spec.outcome;
  }

  dispose() {
    this.#lift();
  }

  #listenToPointers() {
    const sheet = this.#sheet;
    /** @type {(event: PointerEvent) => Place} */
    const placeAt = ({ clientX, clientY }) => {
      const { left, top, width, height } = sheet.getBoundingClientRect();
      return [((SIDE - 1) * (clientX - left)) / width, ((SIDE - 1) * (clientY - top)) / height];
    };
    sheet.onpointerdown = (event) => {
      if (event.button || this.#pointer !== null) return;
      this.#lift();
      this.#pointer = event.pointerId;
      sheet.setPointerCapture(event.pointerId);
      this.#moveTo(placeAt(event));
      this.#press();
    };
    sheet.onpointermove = (event) => event.pointerId === this.#pointer && this.#moveTo(placeAt(event));
    sheet.onlostpointercapture = (event) => event.pointerId === this.#pointer && this.#lift();
  }

  #listenToKeys() {
    const sheet = this.#sheet;
    sheet.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in DIRECTIONS) this.#step(event.key);
      else if (event.key === " " || event.key === "Enter") event.repeat || this.#toggle();
      else if (event.key === "Delete" || event.key === "Backspace") this.#clear();
      else return;
      event.preventDefault();
    };
    sheet.onkeyup = (event) => this.#arrows.delete(event.key);
    sheet.onblur = () => {
      this.#arrows.clear();
      this.#lift();
    };
  }

  /** @param {string} key */
  #step(key) {
    const held = [...this.#arrows.add(key)].map((each) => DIRECTIONS[each]);
    const [x, y] = this.#pen.map((part, axis) => held.reduce((sum, each) => sum + KEY_STEP * each[axis], part));
    this.#moveTo([x, y]);
    this.#sayWhere();
  }

  #toggle() {
    if (this.#gesture) this.#lift();
    else this.#press();
    this.#sayWhere();
  }

  #sayWhere() {
    this.#status.textContent = `Pen ${this.#gesture ? "down" : "up"}, ${this.#pen[0]} across, ${this.#pen[1]} down.`;
    delete this.#status.dataset.outcome;
  }

  #clear() {
    this.#lift();
    this.#codes = [];
    this.send([]);
    this.#draw();
  }

  #press() {
    this.#gesture = this.stage.session.newGesture();
    this.stage.session.holding = true;
    if (this.#codes.length) this.#codes.push(PEN_UP);
    this.#record();
  }

  #lift() {
    this.#pointer = null;
    if (!this.#gesture) return;
    this.#gesture = 0;
    this.stage.session.holding = false;
    this.#draw();
  }

  /** @param {Place} place */
  #moveTo([x, y]) {
    this.#pen = [onPad(x), onPad(y)];
    const [lastX, lastY] = placeOf(this.#codes.at(-1) ?? 0);
    if (this.#gesture && Math.hypot(this.#pen[0] - lastX, this.#pen[1] - lastY) >= LEAST_STEP) this.#record();
    else this.#draw();
  }

  #record() {
    this.#codes.push(this.#pen[0] * SIDE + this.#pen[1]);
    // Dots cannot be thinned, so the oldest of hundreds give way.
    if (this.#codes.length > this.spec.most) this.#codes = thinned(this.#codes).slice(-this.spec.most);
    this.send([...this.#codes], this.#gesture);
    this.#draw();
  }

  #draw() {
    const parts = this.#codes.map((code, i) => {
      if (code === PEN_UP) return "";
      const starts = (this.#codes[i - 1] ?? PEN_UP) === PEN_UP;
      return starts ? `M${placeOf(code)}h0` : `L${placeOf(code)}`;
    });
    setAttribute(this.#ink, "d", parts.join(""));
    setAttribute(this.#cursor, "cx", this.#pen[0]);
    setAttribute(this.#cursor, "cy", this.#pen[1]);
    setAttribute(this.#cursor, "class", this.#gesture ? "lc-pressed" : null);
  }
}
