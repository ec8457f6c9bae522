// Whatever a gesture can do on a plot, as forms. They send the edits that the gesture would.

import { make } from "../browser/dom.js";
import { readNumber } from "../controls/typed.js";
import { forPage, hasTexts, onPlane } from "../plot/tools.js";
import { axisNames, hasOneFeature } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Edit, Outcome, Place } from "../types.js" */
/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} verb What its button says.
 * @property {string[]} boxes Each takes a number.
 * @property {boolean} [hasClass]
 * @property {(numbers: number[], label: number) => Edit | string} edit Or the reason why there is none.
 */

/** @type {(plot: Plot) => Form} */
function lineForm(plot) {
  const boxes = ["First", "Second"].flatMap((which) => axisNames(plot).map((axis) => `${which} place, ${axis}`));
  /** @param {number[]} ends */
  function edit(ends) {
    if (ends[0] === ends[2] && ends[1] === ends[3]) return "A line needs two different places.";
    return { kind: "act", name: plot.spec.sketch, value: ends };
  }
  return { title: "Your line, through two places", verb: "Draw the line", boxes, edit };
}

/** @type {(plot: Plot) => Form[]} For its handles, and for a click that means something to the page. */
function placeForms(plot) {
  const { click, tap } = plot.spec;
  const boxes = axisNames(plot);
  /** @type {Form[]} */
  const forms = plot.handles.map((handle, i) => ({
    title: `Move ${handle.text || `handle ${i + 1}`}`,
    verb: "Move it",
    boxes,
    edit([x, y]) {
      const now = plot.handles.find(({ name }) => name === handle.name);
      return { kind: "act", name: handle.name, value: forPage(plot, [x, y], now) };
    },
  }));
  /** @param {number[]} place */
  const edit = ([x, y]) => ({ kind: "act", name: tap || click, value: forPage(plot, [x, y]) });
  if (click || tap) forms.push({ title: "Choose a place", verb: "Choose it", boxes, edit });
  return forms;
}

/** @type {(plot: Plot) => Form[]} */
function pointForms(plot) {
  const { spec, stage } = plot;
  const axes = axisNames(plot).slice(0, hasOneFeature(plot) ? 1 : 2);
  /** @type {(numbers: number[]) => Place} */
  const placeOf = ([x, y = 0]) => [x, y];
  /** @type {(edit: (id: number, rest: number[]) => Edit) => Form["edit"]} The first box has the point's number. */
  function ofPoint(edit) {
    return ([number, ...rest]) => {
      const id = plot.points.id[number - 1];
      return id === undefined ? `There is no point ${number}.` : edit(id, rest);
    };
  }
  /** @type {Record<string, Form>} */
  const forms = {
    add: {
      title: "Add a point",
      verb: "Add it",
      boxes: axes,
      hasClass: true,
      edit: (at, label) => ({ kind: "add", label, places: [placeOf(at)], id: stage.session.nextId, ...onPlane(plot) }),
    },
    move: {
      title: "Move a point",
      verb: "Move it",
      boxes: ["Point number", ...axes],
      edit: ofPoint((id, to) => ({ kind: "move", id, place: placeOf(to), ...onPlane(plot) })),
    },
    erase: {
      title: "Erase a point",
      verb: "Erase it",
      boxes: ["Point number"],
      edit: ofPoint((id) => ({ kind: "erase", ids: [id] })),
    },
  };
  // In a room, the phone has its own boxes for a new point.
  /** @type {string[]} */
  const allowed = spec.edits ?? (spec.mine ? ["move", "erase"] : Object.keys(forms));
  return allowed.filter((kind) => kind === "erase" || !hasTexts(plot)).map((kind) => forms[kind]);
}

/** @type {(plot: Plot) => Form[]} */
export function formsOf(plot) {
  const { editable, locked, sketch, view } = plot.spec;
  if (sketch) return [lineForm(plot)];
  // A place on a 3-D view is a whole line of sight.
  if (view?.angles) return [];
  return [...(editable && !locked ? pointForms(plot) : []), ...placeForms(plot)];
}

/** @type {(stage: import("../stage.js").Stage, form: Form, outcome: Outcome) => HTMLElement} */
export function formElement({ session, toolbox }, { title, verb, boxes, hasClass, edit }, outcome) {
  const inputs = boxes.map(() => make("input", { type: "text", class: "lc-entry", autocomplete: "off" }));
  const classes = make("select", {}, ...(session.document?.classes ?? []).map((name) => make("option", {}, name)));
  classes.selectedIndex = toolbox.label;
  const fields = boxes.map((name, i) => make("label", {}, name, inputs[i]));
  if (hasClass) fields.push(make("label", {}, "Class", classes));
  const submit = make("button", { type: "submit", class: "lc-button" }, verb);
  const form = make("form", { class: "lc-typed" }, make("fieldset", {}, make("legend", {}, title), ...fields, submit));
  form.onsubmit = (event) => {
    event.preventDefault();
    const numbers = [];
    for (const input of inputs) {
      const read = readNumber(input.value);
      if ("refusal" in read) {
        input.focus();
        return outcome(read.refusal);
      }
      numbers.push(read.value);
    }
    const made = edit(numbers, classes.selectedIndex);
    if (typeof made === "string") return outcome(made);
    session.edit({ ...made, gesture: session.newGesture() }, outcome);
  };
  return form;
}
