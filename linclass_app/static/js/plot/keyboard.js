// Working a plot from the keyboard, through a cursor that does what the mouse would, and says where it is.

import { cursorWords } from "../access/cursor_words.js";
import { PointFacts, SUPPORT_VECTOR, hasRegions } from "../access/point_facts.js";
import { wordsIn } from "../access/words.js";
import { make } from "../browser/dom.js";
import { render } from "../text/markup.js";
import { handlePixel } from "./marks.js";
import { MOUSE } from "./pointer.js";
import { beginStroke, ownPointsNear } from "./tools.js";

/** @import { Stop } from "../access/cursor_words.js" */
/** @import { Place, Spec } from "../types.js" */
/** @import { Plot } from "./plot.js" */

/** @type {Record<string, Place>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PIXELS = 10;
// By then the engine has usually said what it knows of the place.
const PROBE_WAIT_MS = 600;

/** @type {(spec: Spec) => boolean} */
const showsSupports = ({ marks }) => marks.some((/** @type {Spec} */ mark) => mark.meaning === SUPPORT_VECTOR);

/** @param {Spec} spec A plot's. Return the keys that do something on it. */
export function keysOf(spec) {
  const { editable, locked, pick, wrong, marks, view, click, tap, sketch } = spec;
  const edits = editable && !locked;
  /** @param {string} kind A question may allow only some. */
  const allows = (kind) => edits && (spec.edits?.includes(kind) ?? true);
  const hasHandles = marks.some((/** @type {Spec} */ mark) => mark.type === "handle");
  const drags = (allows("move") && !view?.places) || hasHandles || click || sketch || view?.angles;
  const keys = [
    "Arrows: move the cursor",
    `N, P: next, previous ${editable ? "point" : "handle"}`,
    wrong && "M: next mistake",
    showsSupports(spec) && "V: next support vector",
    pick && "Enter: pick",
    click || tap ? "Enter: choose the place" : edits && "Enter: use the tool",
    drags && "Shift and arrows: drag",
    allows("erase") && "Delete: erase",
    allows("add") && "Digits: choose the class",
    editable && "Plus, minus: zoom",
    editable && hasRegions(spec) && "S: sound",
    "T: table",
  ];
  return `${keys.filter(Boolean).join(". ")}.`;
}

/** @type {(plot: Plot, isWanted: (row: number) => boolean) => Stop[]} From left to right. */
function pointStops({ spec, points, projection }, isWanted) {
  const rows = spec.editable ? [...points.id.keys()].filter(isWanted) : [];
  /** @type {Stop[]} */
  const stops = rows.map((row) => ({ row, pixel: [projection.across(points.x[row]), projection.down(points.y[row])] }));
  return stops.sort((a, b) => a.pixel[0] - b.pixel[0]);
}

/** @param {Plot} plot */
export function listenToKeys(plot) {
  const { announcer, session, shortcuts, tone } = plot.stage;
  /** @type {import("./tools.js").Stroke | null} */
  let dragging = null;
  /** @type {Record<string, number>} For each kind of stop, the last that was visited. */
  const visited = {};
  let probing = 0;

  function letGo() {
    dragging = null;
    plot.hold(false);
    plot.hover.follow();
  }

  /** @param {Stop} stop */
  function arrive(stop) {
    plot.hover.moveTo(stop.pixel, true);
    clearTimeout(probing);
    if (dragging) return;
    announcer.say(cursorWords(plot, stop));
    if (plot.spec.probed || (plot.spec.view && stop.row !== undefined)) probing = setTimeout(sayProbe, PROBE_WAIT_MS);
  }

  function sayProbe() {
    const { probe } = plot.spec;
    if (probe && session.isSettled) announcer.say(wordsIn(make("span", {}, render(plot.stage, probe.text))));
  }

  /** @type {(cursor: Place, direction: Place, drags: boolean) => void} */
  function move(cursor, [dx, dy], drags) {
    /** @type {Place} */
    const wanted = [cursor[0] + STEP_PIXELS * dx, cursor[1] + STEP_PIXELS * dy];
    const next = plot.projection.clamp(wanted);
    if (drags) {
      dragging ??= beginStroke(plot, cursor, MOUSE.reach);
      plot.hold(true);
      dragging.drag?.(next);
    }
    arrive({ pixel: next });
  }

  /** @param {Stop} stop */
  const isInView = ({ pixel }) => String(plot.projection.clamp(pixel)) === String(pixel);

  /** @type {(kind: string, stops: Stop[], step: number) => void} */
  function visit(kind, stops, step) {
    if (!stops.length) return announcer.say(`The plot shows no ${kind}.`);
    visited[kind] = (Math.max((visited[kind] ?? -1) + step, -1) + stops.length) % stops.length;
    arrive(stops[visited[kind]]);
  }

  /** @param {number} step */
  function visitAny(step) {
    const handles = plot.handles.map((handle) => ({ handle, pixel: handlePixel(plot.projection, handle) }));
    visit("points", [...handles, ...pointStops(plot, () => true).filter(isInView)], step);
  }

  /** @typedef {(facts: PointFacts, row: number) => boolean} Test */
  /** @type {(kind: string, areMarked: boolean, isWanted: Test, step: number) => void} */
  function visitOnly(kind, areMarked, isWanted, step) {
    // Where a question hides them, "none" would be a wrong answer.
    if (!areMarked) return announcer.say(`This plot does not mark ${kind}.`);
    const facts = new PointFacts(plot);
    const stops = () => pointStops(plot, (row) => isWanted(facts, row));
    if (!stops().every(isInView)) plot.viewport.fit(plot.points);
    visit(kind, stops(), step);
  }

  /** @param {Place} cursor */
  function erase(cursor) {
    const [nearest] = ownPointsNear(plot, MOUSE.reach, cursor);
    if (plot.spec.editable && !plot.spec.locked && nearest !== undefined)
      session.edit({ kind: "erase", ids: [plot.points.id[nearest]] });
  }

  function toggleTone() {
    tone.toggle();
    announcer.say(tone.isOn ? "Sound on. A higher tone is a higher score." : "Sound off.");
  }

  plot.area.addEventListener("keydown", (event) => {
    // After a click on the board, the arrows still step a replay.
    if (event.ctrlKey || event.metaKey || event.altKey || (shortcuts.focusIsIncidental && shortcuts.isBound(event.key)))
      return;
    const cursor = plot.hover.pixel ?? plot.centre;
    const step = event.shiftKey ? -1 : 1;
    /** @type {Record<string, () => void>} */
    const commands = {
      enter: () => beginStroke(plot, cursor, MOUSE.reach).tap?.(),
      delete: () => erase(cursor),
      backspace: () => erase(cursor),
      n: () => visitAny(1),
      p: () => visitAny(-1),
      m: () => visitOnly("mistakes", Boolean(plot.spec.wrong), (facts, row) => facts.isWrong(row), step),
      v: () =>
        visitOnly("support vectors", showsSupports(plot.spec), (facts, row) => facts.is(row, SUPPORT_VECTOR), step),
      s: toggleTone,
      t: () => plot.showTables(),
      "+": () => plot.zoom(1),
      "=": () => plot.zoom(1),
      "-": () => plot.zoom(-1),
    };
    const command = commands[event.key.toLowerCase()];
    if (event.key in DIRECTIONS) move(cursor, DIRECTIONS[event.key], event.shiftKey);
    else if (command) {
      clearTimeout(probing);
      command();
    } else return;
    event.preventDefault();
  });
  plot.area.addEventListener("keyup", (event) => event.key === "Shift" && letGo());
  plot.area.addEventListener("focus", () => shortcuts.focusIsIncidental || plot.hover.moveTo(plot.centre, true));
  plot.area.addEventListener("blur", () => {
    if (dragging) letGo();
    clearTimeout(probing);
    plot.hover.moveTo(null);
  });
}
