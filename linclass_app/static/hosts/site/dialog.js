// A dialog that Python lays out, with the stage's own blocks. See linclass_app/hosts/worker/dialogs/base.py.

import { Fold } from "../../js/blocks/containers.js";
import { Group } from "../../js/blocks/group.js";
import { VIEWS } from "../../js/blocks/views.js";
import { showDialog } from "../../js/overlays/dialog.js";
import { make, setAttribute } from "../../js/browser/dom.js";
import { partsOn } from "./parts.js";

/** @import { Stage } from "../../js/stage.js" */
/** @import { Outcome, Spec } from "../../js/types.js" */

/** @type {Record<string, string>} */
export const TITLES = { share: "Share", source: "Source", upload: "Open your own data" };
const NOT_STARTED = "Waiting for Python to start…";

export class SiteDialog {
  #status = make("p", { class: "lc-text lc-hint", role: "status" });
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  /** @type {string[]} The controls whose values are on their way. */
  #pending = [];
  #stage;
  #python;
  #body;

  /**
   * @param {Stage} stage
   * @param {import("./python.js").Python} python
   */
  constructor(stage, python) {
    this.#stage = stage;
    this.#python = python;
    /** @type {import("../../js/blocks/group.js").Views} */
    const views = {
      ...VIEWS,
      ...partsOn(stage),
      group: (within) => new Group(within, views),
      fold: (within, spec) => new Fold(within, spec, views),
    };
    this.#body = new Group(this.#asStage(), views);
  }

  /** @type {(name: string, route: string, site: string, shown: Promise<void>) => Promise<void>} */
  async open(name, route, site, shown) {
    const dialog = (this.#dialog = showDialog(this.#stage, TITLES[name], this.#body.element, this.#status));
    dialog.classList.add("lc-site-dialog", `lc-site-${name}`);
    dialog.addEventListener("close", () => {
      this.#body.dispose();
      if (this.#python.isReady) this.#python.run("close_dialog").catch(() => {});
    });
    this.#status.textContent = this.#python.isReady ? "" : NOT_STARTED;
    await shown;
    if (dialog.open) this.#run("", "open_dialog", name, route, site, this.#stage.cues.vantage, navigator.language);
  }

  /** Controls speak to their stage's session, so here they are given one that speaks to the dialog. */
  #asStage() {
    /** @type {(name: string, value: unknown) => Promise<string>} */
    const use = (name, value) => this.#run(name, "use_dialog", name, value).then(() => "");
    const session = {
      edit: (/** @type {Spec} */ { name, value }, /** @type {Outcome} */ outcome) => use(name, value).then(outcome),
      act: (/** @type {unknown} */ _, /** @type {string} */ name, /** @type {unknown} */ value) => use(name, value),
      isPending: (/** @type {string} */ name) => this.#pending.includes(name),
      notify() {},
    };
    return /** @type {any} */ ({ ...this.#stage, session });
  }

  /** @type {(control: string, errand: string, ...given: unknown[]) => Promise<void>} */
  async #run(control, errand, ...given) {
    this.#pending.push(control);
    this.#showWaiting();
    const blocks = await this.#python
      .runDialog(errand, ...given)
      .catch(({ message }) => ({ type: "refusal", text: message }));
    this.#pending.shift();
    this.#showWaiting();
    // Python may have left a new scene for the stage's next request.
    if (!blocks) this.#stage.session.refresh(true);
    if (!blocks) this.#dialog?.close();
    if (this.#dialog?.open) this.#body.update({ layout: "column", style: "", children: [blocks] });
  }

  #showWaiting() {
    const words = this.#python.isReady ? "Working…" : NOT_STARTED;
    this.#status.textContent = this.#pending.length ? words : "";
    setAttribute(this.#body.element, "aria-busy", this.#pending.length > 0);
  }
}
