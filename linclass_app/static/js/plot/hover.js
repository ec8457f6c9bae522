// What follows the pointer or the keyboard's cursor: the prediction there, and the outline of the tool.

import { make } from "../browser/dom.js";
import { plain, showing } from "../text/markup.js";
import { figure, probability } from "../text/number_format.js";
import { drawMarks } from "./marks.js";
import { CanvasPainter } from "./painter.js";
import { MOUSE } from "./pointer.js";
import { predict } from "./scores.js";
import { pointsNear } from "./points.js";
import { hasTexts, REACH, targetAt } from "./tools.js";

/** @import { Place, Spec } from "../types.js" */
/** @import { Plot } from "./plot.js" */

// A model that is not a set of weights is asked on the server, at most this often.
const PROBE_MS = 50;
const LONGEST_TEXT = 50;

/** @param {string} text Return its start, as markup. */
function quoted(text) {
  const characters = [...text];
  return `“${plain(characters.slice(0, LONGEST_TEXT).join(""))}${characters.length > LONGEST_TEXT ? "…" : ""}”`;
}

export class Hover {
  canvas = make("canvas", { "aria-hidden": "true", hidden: "" });
  tooltip = make("div", { class: "lc-tooltip", "data-testid": "prediction", hidden: "" });
  #ring = make("div", { class: "lc-cursor", hidden: "" });
  elements = [this.canvas, this.#ring, this.tooltip];
  /** @type {Place | null} */
  pixel = null;
  #byKeyboard = false;
  #probing = 0;
  /** @type {number | undefined} The id of the point that the cursor stays on. */
  #followed;
  #plot;
  #showWords;

  /** @param {Plot} plot */
  constructor(plot) {
    this.#plot = plot;
    this.#showWords = showing(plot.stage, this.tooltip);
  }

  /**
   * @param {Place | null} pixel
   * @param {boolean} [byKeyboard]
   */
  moveTo(pixel, byKeyboard = false) {
    this.pixel = pixel;
    this.#byKeyboard = byKeyboard;
    this.#followed = undefined;
    const { spec, stage } = this.#plot;
    if (pixel) stage.tone.play(this.#plot, pixel);
    const asks = spec.probed || this.#point() !== undefined || stage.session.probe?.point !== undefined;
    if (asks && !this.#probing) this.#probing = setTimeout(() => this.#probe(), PROBE_MS);
    this.draw();
  }

  /** Keep the keyboard's cursor on its point while the plane turns, so that it can be moved again. */
  follow() {
    if (this.#byKeyboard) this.#followed = this.#point();
  }

  /** The id of the hovered point, on a board of many features. The regions beneath it need not be true of it. */
  #point() {
    const { spec, projection, stage } = this.#plot;
    if (!spec.view || !this.pixel || stage.session.holding) return undefined;
    const { points } = this.#plot;
    const [nearest] = pointsNear(projection, points, MOUSE.reach * stage.theme.scale, this.pixel);
    return points.id[nearest];
  }

  /** @type {(pixel: Place) => Spec[]} The image of the point there, if the points are images. */
  #thumbnail(pixel) {
    const { spec, projection, stage, points } = this.#plot;
    const [i] = spec.image ? pointsNear(projection, points, MOUSE.reach * stage.theme.scale, pixel) : [];
    const row = points.values?.[i];
    return row
      ? [{ type: "thumbnail", place: [points.x[i], points.y[i]], row, image: spec.image, label: points.label[i] }]
      : [];
  }

  #probe() {
    this.#probing = 0;
    const { session } = this.#plot.stage;
    const { name } = this.#plot.spec;
    if (this.pixel && !session.holding) {
      session.probe = { plot: name, place: this.#plot.projection.place(this.pixel), point: this.#point() };
      session.refresh();
    } else if (session.probe?.plot === name) session.probe = null;
  }

  draw() {
    if (this.#followed !== undefined) {
      const { points, projection } = this.#plot;
      const row = points.id.indexOf(this.#followed);
      if (row >= 0) this.pixel = projection.clamp([projection.across(points.x[row]), projection.down(points.y[row])]);
    }
    const { pixel } = this;
    const plot = this.#plot;
    const { spec, projection } = plot;
    const { session, theme, toolbox } = plot.stage;
    const resting = pixel && !session.holding;
    const hovered = this.#point();
    // What the engine said of another point, or of none, is not true here.
    const probe = (spec.probe?.point ?? undefined) === hovered ? spec.probe : null;
    let words = "";
    if (hovered !== undefined) words = this.#aboutPoint(hovered, probe);
    else if (resting && spec.editable) words = this.#prediction(pixel, probe);
    const ofProbe = resting ? [...(probe?.marks ?? []), ...this.#thumbnail(pixel)] : [];
    const marks = [...(spec.floating ?? []), ...ofProbe];
    const radius = (spec.editable && !spec.locked && REACH[toolbox.tool]) || (this.#byKeyboard ? MOUSE.reach : 0);
    this.tooltip.hidden = !words;
    this.canvas.hidden = !marks.length;
    this.#ring.hidden = !pixel || !radius;
    if (marks.length) {
      const painter = new CanvasPainter(theme, this.canvas, ...plot.size);
      painter.clipped(projection.area, () => drawMarks(painter, projection, marks));
    }
    if (!pixel) return;

    const { handle, point } = resting ? targetAt(plot, pixel, MOUSE.reach * theme.scale) : {};
    const takesClicks = (spec.editable && !spec.locked && !hasTexts(plot)) || spec.click || spec.sketch;
    const otherwise = spec.pick ? "pointer" : takesClicks ? "crosshair" : "default";
    const onTarget = hasTexts(plot) ? "pointer" : "grab";
    plot.area.style.cursor = session.holding ? "grabbing" : handle || point !== undefined ? onTarget : otherwise;
    if (radius)
      this.#ring.style.cssText = `--lc-radius: ${radius * theme.scale}px; translate: ${pixel[0]}px ${pixel[1]}px`;
    if (!words) return;
    this.#showWords(words);
    // In the corner, out of the way of whatever is being pointed at.
    const { left, top, width, height } = projection.area;
    const covered = pixel[0] < left + width / 2 + 100 && pixel[1] > top + height - 60 * theme.scale;
    this.tooltip.style.translate = `${left + 6}px ${covered ? `${top + 6}px` : `calc(${top + height - 6}px - 100%)`}`;
  }

  /** @type {(id: number, probe: Spec | null) => string} */
  #aboutPoint(id, probe) {
    const { points } = this.#plot;
    const row = points.id.indexOf(id);
    const name = hasTexts(this.#plot) ? quoted(String(points.values?.[row][0])) : "This point";
    const which = `${name}, of [[${points.label[row]}]]`;
    return probe ? `${which} → ${probe.text}` : which;
  }

  /** @type {(pixel: Place, probe: Spec | null) => string} */
  #prediction(pixel, probe) {
    const { field, spec, projection } = this.#plot;
    // A place on a 3-D view is a whole line of sight.
    if (!spec.axes && !field) return "";
    const place = projection.place(pixel);
    const digits = place.map((part, axis) => Math.ceil(Math.log10(Math.abs(part) / projection.units[axis] + 1)));
    const [x, y] = place.map((part, axis) => figure(part, Math.min(15, Math.max(1, digits[axis]))));
    const where = this.#plot.stage.session.document?.one_feature ? x : `(${x}, ${y})`;
    if (spec.logged?.some((/** @type {number} */ axis) => place[axis] <= 0))
      return `${where}: a logarithm is undefined here`;
    if (field?.kind !== "weights") return probe ? `${where} → ${probe.text}` : where;
    const { label, score, probability: p, probabilityOf } = predict(field, ...place);
    if (field.isPartial) return `${where} → [[${label}]], of the classes shown`;
    const detail =
      probe?.text ?? (p === null ? `score ${figure(score)}` : `p([[${probabilityOf}]]) = ${probability(p)}`);
    return `${where} → [[${label}]], ${detail}`;
  }
}
