// The Figure dialog: the choices, a preview that follows them, and the button that saves.

import { showDialog } from "../overlays/dialog.js";
import { make, onPress, setAttribute, setDisabled } from "../browser/dom.js";
import { loadStyles } from "../browser/resources.js";
import { save } from "../browser/saving.js";
import { asGif, asPng, asSvg, FAILURE } from "./files.js";
import { FigureForm, Refusal } from "./form.js";
import { Preview } from "./preview.js";
import { replayOf } from "./steps.js";

/** @import { Stage } from "../stage.js" */
/** @import { Choices } from "./form.js" */

// The preview waits for a pause in typing.
const PAUSE_MS = 150;

const styles = loadStyles("css/export");
/** @type {WeakMap<Stage, FigureForm>} The figures of one handout are alike, so the choices outlast the dialog. */
const forms = new WeakMap();

/**
 * @param {Stage} stage
 * @param {string} subject
 */
export async function openFigureDialog(stage, subject) {
  await styles;
  if (stage.element.querySelector(".lc-figure-dialog")) return;
  const form = forms.get(stage) ?? new FigureForm();
  forms.set(stage, form);
  new FigureDialog(stage, form, subject).show();
}

class FigureDialog {
  #preview = new Preview();
  #status = make("p", { role: "status" });
  #save = make(
    "button",
    { type: "button", class: "lc-button", title: "Download the figure as it is previewed." },
    "Save",
  );
  #life = new AbortController();
  /** @type {Choices | null} Null while one of them is wrong. */
  #choices = null;
  #timer = 0;
  #isSaving = false;
  #stage;
  #form;
  #subject;

  /**
   * @param {Stage} stage
   * @param {FigureForm} form
   * @param {string} subject
   */
  constructor(stage, form, subject) {
    this.#stage = stage;
    this.#form = form;
    this.#subject = subject;
  }

  show() {
    const foot = make("footer", {}, this.#status, this.#save);
    const dialog = showDialog(this.#stage, "Figure", this.#preview.element, this.#form.element, foot);
    dialog.classList.add("lc-figure-dialog");
    dialog.addEventListener("close", () => this.#close());
    dialog.oninput = dialog.onchange = () => this.#changed();
    onPress(this.#save, () => this.#saveFigure());
    this.#stage.session.on("picture", () => this.#pictured(), this.#life.signal);
    this.#changed();
  }

  #close() {
    this.#life.abort();
    this.#preview.stop();
    clearTimeout(this.#timer);
  }

  /** An experiment may finish, or a trace arrive, while the dialog is open. */
  #pictured() {
    if (!this.#isSaving) this.#changed();
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#preview.stop();
    this.#form.offer(replayOf(this.#stage)?.timeline ?? null);
    try {
      const choices = (this.#choices = this.#form.read());
      this.#say(choices.summary);
      this.#save.textContent = `Save ${choices.format}`;
      this.#timer = setTimeout(() => this.#showPreview(choices), PAUSE_MS);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#choices = null;
      this.#say(error.message, true);
    }
    setAttribute(this.#preview.element, "aria-busy", true);
    setDisabled(this.#save, !this.#choices);
  }

  /** @param {Choices} choices */
  async #showPreview(choices) {
    try {
      const figure = await this.#figure(choices);
      if (choices !== this.#choices || this.#life.signal.aborted) return;
      this.#preview.show(figure, choices.perSecond);
      setAttribute(this.#preview.element, "aria-busy", false);
    } catch {
      if (choices === this.#choices) this.#say(FAILURE, true);
    }
  }

  async #saveFigure() {
    const choices = this.#choices;
    if (!choices) return;
    this.#setSaving(true);
    try {
      save(await this.#file(choices), choices.file);
      this.#say(choices.summary);
    } catch {
      this.#say(FAILURE, true);
    }
    this.#setSaving(false);
  }

  /** @param {Choices} choices */
  async #figure({ draw, order }) {
    return draw(this.#stage, { ...order, subject: this.#subject });
  }

  /** @param {Choices} choices */
  async #file(choices) {
    const figure = await this.#figure(choices);
    if (choices.format !== "GIF") return choices.format === "PNG" ? asPng(figure) : asSvg(figure);
    return asGif(figure, choices.perSecond, (frame) => {
      this.#life.signal.throwIfAborted();
      this.#say(`Making frame ${frame + 1} of ${figure.frames.length}… Closing this stops it.`);
    });
  }

  /** @param {boolean} isSaving */
  #setSaving(isSaving) {
    this.#isSaving = this.#form.element.inert = isSaving;
    setDisabled(this.#save, isSaving);
  }

  /** @type {(words: string, isWrong?: boolean) => void} */
  #say(words, isWrong = false) {
    this.#status.textContent = words;
    this.#status.classList.toggle("lc-wrong", isWrong);
  }
}
