// The classes, the drawing tools, and undo.

import { button, make, setAttribute, setDisabled, whenChanged } from "../browser/dom.js";
import { byDevice } from "../text/hints.js";
import { classChip } from "../text/markup.js";
import { opensPopover } from "../overlays/popover.js";
import { SHAPES } from "../plot/shapes.js";
import { View } from "../view.js";

/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

const CLICK = byDevice("Click", "Tap");
const TOOLS = {
  add: {
    label: "Add",
    icon: "ads_click",
    help: `${CLICK} to add a point. Drag a point to move it, or ${byDevice("empty space", "two fingers")} to move the view.`,
  },
  brush: { label: "Brush", icon: "brush", help: "Drag to add many points of the chosen class." },
  outlier: {
    label: "Outlier",
    icon: "scatter_plot",
    help: `${CLICK} far from the rest to add five points there.`,
  },
  relabel: { label: "Relabel", icon: "format_color_fill", help: "Drag over points to give them the chosen class." },
  erase: { label: "Erase", icon: "ink_eraser", help: "Drag over points to remove them." },
};
// Beyond this many letters in all, or this many classes, only the chosen class shows its name.
const ROOM_FOR_NAMES = 32;
const MOST_NAMED = 6;
// On texts it takes the place of Add, and there is no Brush or Outlier.
const CHOOSE = { label: "Choose", icon: "ads_click", help: `${CLICK} a point to read its text.` };
const FOR_TEXTS = ["add", "relabel", "erase"];
const MORE_TOOLS = "More tools";

/** @type {(label: string, ...members: HTMLElement[]) => HTMLElement} */
const group = (label, ...members) =>
  make("div", { class: "lc-choice", role: "group", "aria-label": label }, ...members);

/** @type {(stage: Stage, kind: string, label: string, icon: string, help: string) => HTMLButtonElement} */
const command = ({ session }, kind, label, icon, help) => button({ label, icon, help }, () => session.edit({ kind }));

/** @type {(stage: Stage, signal: AbortSignal) => HTMLElement} */
function outlierMenu({ session, toolbox }, signal) {
  const menu = make("div", { class: "lc-menu", popover: "auto" });
  /** @type {(label: string, help: string, wrongSide: boolean) => HTMLElement} */
  const item = (label, help, wrongSide) =>
    button({ label, help }, () => {
      session.edit({ kind: "outliers", label: toolbox.label, wrongSide });
      menu.hidePopover();
    });
  const byHand = button({ label: `Where I ${CLICK.toLowerCase()}`, help: TOOLS.outlier.help }, () => {
    toolbox.choose({ tool: "outlier" });
    menu.hidePopover();
  });
  menu.append(
    byHand,
    item("Far out on the correct side", "Add six points of the chosen class, far from the boundary.", false),
    item("On the wrong side", "Add six points of the chosen class, beyond the other classes.", true),
  );
  const opener = button(
    { label: "Add outliers", icon: TOOLS.outlier.icon, help: "Add points that lie far from the rest of their class." },
    () => {
      const { left, bottom } = opener.getBoundingClientRect();
      Object.assign(menu.style, { left: `min(${left}px, 100vw - 16em)`, top: `${bottom + 4}px` });
    },
  );
  opensPopover(opener, menu, signal);
  return make("div", { class: "lc-outliers" }, opener, menu);
}

/** Undo and Redo, with their keys. */
export class History extends View {
  #undo = command(this.stage, "undo", "Undo", "undo", "Undo (Ctrl+Z)");
  #redo = command(this.stage, "redo", "Redo", "redo", "Redo (Ctrl+Shift+Z)");
  element = group("History", this.#undo, this.#redo);
  #life = new AbortController();

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    const { session, shortcuts } = stage;
    const { signal } = this.#life;
    this.element.classList.add("lc-history");
    for (const type of ["state", "points"]) session.addEventListener(type, () => this.update(), { signal });
    shortcuts.bind(["Mod+z"], () => session.edit({ kind: "undo" }), signal);
    shortcuts.bind(["Mod+Shift+z", "Mod+y"], () => session.edit({ kind: "redo" }), signal);
  }

  update() {
    const { session } = this.stage;
    setDisabled(this.#undo, !session.canUndo);
    setDisabled(this.#redo, !session.canRedo);
  }

  dispose() {
    this.#life.abort();
  }
}

export class Toolbar extends View {
  #life = new AbortController();
  #classes = group("Class to draw");
  #tools = Object.entries(TOOLS).map(([tool, options]) => button(options, () => this.stage.toolbox.choose({ tool })));
  #history = new History(this.stage);
  #addClass = button({ label: "New class", icon: "add", help: "Add a class and draw with it.", iconOnly: true }, () => {
    const { session, toolbox } = this.stage;
    session.edit({ kind: "add_class" });
    toolbox.choose({ label: session.document?.classes.length });
  });
  #outliers = outlierMenu(this.stage, this.#life.signal);
  #choose = button(CHOOSE, () => this.stage.toolbox.choose({ tool: "add" }));
  #folds = false;
  #more = button({ label: MORE_TOOLS, icon: "chevron_right", help: "Show or hide the other tools." }, () => {
    const { openFolds } = this.stage;
    openFolds.set(MORE_TOOLS, !openFolds.has(MORE_TOOLS));
    this.#showFold();
  });
  element = make(
    "div",
    { class: "lc-toolbar" },
    this.stage.drawer.opener,
    this.#classes,
    group("Tool", ...this.#tools),
    this.#outliers,
    make("div", { class: "lc-more-tools" }, this.#more),
    this.#history.element,
  );

  /** @param {Stage} stage */
  constructor(stage) {
    super(stage);
    const { session, shortcuts, theme, toolbox } = stage;
    const { signal } = this.#life;
    toolbox.addEventListener("change", () => this.#showState(), { signal });
    theme.addEventListener("change", () => this.#putHiddenToolDown(), { signal });
    this.#classes.classList.add("lc-classes");
    for (const type of ["state", "points"]) session.addEventListener(type, () => this.#showState(), { signal });
    this.#history.element.append(
      command(stage, "clear", "Clear", "delete", "Remove every point. Undo brings them back."),
    );
    SHAPES.forEach((_, label) => shortcuts.bind([String((label + 1) % 10)], () => toolbox.choose({ label }), signal));
  }

  /** @param {Spec} spec */
  update(spec) {
    this.element.classList.toggle("lc-compact", spec.compact);
    this.#offerOnly(spec.only);
    this.#folds = Boolean(spec.folds) && !spec.only;
    this.#showFold();
    if (Number.isInteger(spec.label) && spec.label !== this.stage.toolbox.label)
      this.stage.toolbox.choose({ label: spec.label });
    this.#putHiddenToolDown();
    this.#showState();
    this.#history.update();
  }

  dispose() {
    this.#history.dispose();
    this.#life.abort();
    // The visitor did not choose the tool that a question put in their hand.
    if (this.element.classList.contains("lc-limited")) this.stage.toolbox.choose({ tool: "add" });
  }

  #showClasses = whenChanged((/** @type {[string[], unknown]} */ [names]) => {
    const buttons = names.map((name, label) => {
      const options = { label: `Class ${name}`, help: `Draw ${name} (key ${(label + 1) % 10})`, iconOnly: true };
      const element = button(options, () => this.stage.toolbox.choose({ label }));
      element.append(classChip(this.stage, label));
      return element;
    });
    const members = [...buttons, ...(names.length < SHAPES.length ? [this.#addClass] : [])];
    const focused = [...this.#classes.children].findIndex((member) => member === document.activeElement);
    const heir = document.activeElement === this.#addClass ? members.at(-1) : (members[focused] ?? members.at(-1));
    this.#classes.replaceChildren(...members);
    if (focused >= 0) heir?.focus({ preventScroll: true });
    this.#classes.classList.toggle(
      "lc-crowded",
      names.join("___").length > ROOM_FOR_NAMES || names.length > MOST_NAMED,
    );
  });

  /** A phone has one line for the classes, which scrolls sideways. */
  #revealClass = whenChanged((/** @type {number} */ label) => {
    const chosen = /** @type {HTMLElement | undefined} */ (this.#classes.children[label]);
    if (chosen) this.#classes.scrollLeft = chosen.offsetLeft - (this.#classes.clientWidth - chosen.offsetWidth) / 2;
  });

  /** @param {string[] | undefined} only The tools that a question or a step offers, with "classes" if one can be chosen. */
  #offerOnly(only) {
    const tools = Object.keys(TOOLS);
    const hasTexts = Boolean(this.stage.session.document?.texts);
    const offered = (hasTexts ? FOR_TEXTS : tools).filter((tool) => !only || only.includes(tool));
    this.element.classList.toggle("lc-limited", Boolean(only));
    this.#classes.hidden = Boolean(only && !only.includes("classes"));
    this.#tools.forEach((element, i) => (element.hidden = offered.length < 2 || !offered.includes(tools[i])));
    const [add] = this.#tools;
    this.#choose.hidden = add.hidden;
    if (hasTexts) add.replaceWith(this.#choose);
    else this.#choose.replaceWith(add);
    this.#outliers.hidden = hasTexts;
    // With no tool on offer, points can only be moved. On a projector a click always adds one.
    const [first = this.stage.theme.projector ? "add" : "move"] = offered;
    const { toolbox } = this.stage;
    if (toolbox.tool !== first && !offered.includes(toolbox.tool)) toolbox.choose({ tool: first });
  }

  #showFold() {
    const isOpen = this.stage.openFolds.has(MORE_TOOLS);
    setAttribute(/** @type {Element} */ (this.#more.parentElement), "hidden", this.#folds ? null : "");
    setAttribute(this.#more, "aria-expanded", isOpen);
    this.element.classList.toggle("lc-folded", this.#folds && !isOpen);
  }

  /** A projector may hide the toolbar. A click must then do what it seems to, and not erase. */
  #putHiddenToolDown() {
    const { theme, toolbox } = this.stage;
    if (toolbox.tool === "add" || !theme.projector || !this.element.isConnected) return;
    if (![...this.element.children].some((part) => part.getClientRects().length)) toolbox.choose({ tool: "add" });
  }

  #showState() {
    const { session, toolbox } = this.stage;
    const names = session.document?.classes ?? [];
    this.#showClasses([names, this.stage.theme.classStyles]);
    names.forEach((_, label) => setAttribute(this.#classes.children[label], "aria-pressed", label === toolbox.label));
    this.#revealClass(toolbox.label);
    setAttribute(this.#choose, "aria-pressed", toolbox.tool === "add");
    this.#outliers.classList.toggle("lc-in-hand", toolbox.tool === "outlier");
    Object.keys(TOOLS).forEach((tool, i) => setAttribute(this.#tools[i], "aria-pressed", tool === toolbox.tool));
  }
}
