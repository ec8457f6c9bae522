// A dialog that Python lays out, with the stage's own blocks. See linclass_app/dialogs/calls.py.
// All its state is here, and goes with every call, so an engine that has restarted carries on.

import { Fold } from "../blocks/containers.js";
import { Group } from "../blocks/group.js";
import { VIEWS } from "../blocks/views.js";
import { showDialog } from "../overlays/dialog.js";
import { make, setAttribute } from "../browser/dom.js";
import { ChosenFiles } from "./chosen-files.js";
import { partsOn } from "./parts.js";

/** @import { Stage } from "../stage.js" */
/** @import { Outcome, Spec } from "../types.js" */

/**
 * @typedef {object} DialogHosting
 * @property {Record<string, string>} titles Of the dialogs that the host has, by name.
 * @property {string} [site] The app's address, ending in a slash.
 * @property {(call: Spec, onBusy?: (progress: string) => void) => Promise<Spec>} call
 * @property {() => Promise<unknown>} [ready] Resolves once the engine can be called, or rejects with the reason.
 * @property {() => string} [excuse] Why no reply can come yet, if that is so.
 *
 * @typedef {{chosen: Spec, files: ChosenFiles}} Beginning What a dialog opens with.
 */

const RETRY_MS = 50;

/** @type {(stage: Stage, host: DialogHosting) => void} */
export function addEngineDialogs(stage, host) {
  for (const name of Object.keys(host.titles)) {
    const beginning = { chosen: {}, files: new ChosenFiles() };
    stage.dialogs[name] = () => new EngineDialog(stage, host, name, beginning);
  }
}

class EngineDialog {
  #status = make("p", { class: "lc-text lc-hint", role: "status" });
  /** @type {string[]} The controls whose values are on their way, in order. */
  #pending = [];
  #lastCall = Promise.resolve();
  #stage;
  #host;
  #name;
  #beginning;
  #chosen;
  #body;
  #dialog;

  /**
   * @param {Stage} stage
   * @param {DialogHosting} host
   * @param {string} name
   * @param {Beginning} beginning
   */
  constructor(stage, host, name, beginning) {
    this.#stage = stage;
    this.#host = host;
    this.#name = name;
    this.#beginning = beginning;
    this.#chosen = beginning.chosen;
    /** @type {import("../blocks/group.js").Views} */
    const views = {
      ...VIEWS,
      ...partsOn(stage, beginning.files),
      group: (within) => new Group(within, views),
      fold: (within, spec) => new Fold(within, spec, views),
    };
    this.#body = new Group(this.#asStage(), views);
    this.#dialog = showDialog(stage, host.titles[name], this.#body.element, this.#status);
    this.#dialog.classList.add("lc-engine-dialog");
    this.#dialog.dataset.name = name;
    this.#dialog.addEventListener("close", () => this.#closed());
    for (const type of ["dragover", "drop"]) this.#dialog.addEventListener(type, keepDropInside);
    this.#act(null);
  }

  #closed() {
    this.#body.dispose();
    this.#beginning.files.keepOnlyThoseIn(this.#beginning.chosen);
    this.#host.call({ isClosed: true }).catch(() => {});
  }

  /** Controls speak to their stage's session, so here they are given one that speaks to the dialog. */
  #asStage() {
    const session = {
      edit: (/** @type {Spec} */ { name, value }, /** @type {Outcome} */ outcome) =>
        this.#act([name, value]).then(() => outcome?.("")),
      isPending: (/** @type {string} */ name) => this.#pending.includes(name),
    };
    // What a button opens takes this dialog's place.
    const openers = Object.entries(this.#stage.dialogs).map(([name, open]) => [
      name,
      () => {
        this.#dialog.close();
        open();
      },
    ]);
    return /** @type {any} */ ({ ...this.#stage, session, dialogs: Object.fromEntries(openers) });
  }

  /** @param {[string, unknown] | null} action A control's name and value. Each waits for the one before. */
  #act(action) {
    this.#pending.push(action?.[0] ?? "");
    this.#showWaiting();
    this.#lastCall = this.#lastCall.then(async () => {
      const reply = await this.#replyTo(action).catch(({ message }) => ({
        blocks: { type: "refusal", text: message },
      }));
      this.#pending.shift();
      this.#showWaiting();
      this.#show(reply);
    });
    return this.#lastCall;
  }

  /**
   * @param {[string, unknown] | null} action
   * @returns {Promise<Spec>} Empty if the dialog has closed meanwhile.
   */
  async #replyTo(action) {
    const { session, viewStates } = this.#stage;
    await this.#host.ready?.();
    while (this.#dialog.open) {
      this.#showWaiting();
      const about = {
        page: session.page,
        site: this.#host.site,
        viewState: viewStates.current,
        language: navigator.language,
      };
      // A dialog speaks of the scene with every edit so far.
      const isCurrent = session.isConnected && session.document && !session.hasPending(session.scene);
      /** @type {Spec} */
      let reply = { callAgain: true };
      if (isCurrent) reply = await this.#call({ name: this.#name, chosen: this.#chosen, action, ...about });
      if (reply.missing) reply = await this.#sendFile(reply.missing);
      if (reply.blocks || reply.isDone) return reply;
      if (reply.callAgain) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    return {};
  }

  /** @type {(id: string) => Promise<Spec>} The reply to a piece is empty unless something has gone wrong. */
  async #sendFile(id) {
    for await (const piece of this.#beginning.files.pieces(id)) {
      if (!this.#dialog.open) break;
      this.#showWaiting(`Sending… ${Math.round((100 * piece.start) / (piece.size || 1))}%`);
      const reply = await this.#call({ piece });
      if (reply.blocks || reply.callAgain) return reply;
    }
    return {};
  }

  /** @param {Spec} call */
  #call(call) {
    return this.#host.call(call, (progress) => this.#showWaiting(`${progress}…`));
  }

  /** @param {Spec} reply */
  #show({ blocks, chosen, isDone, edit }) {
    this.#chosen = chosen ?? this.#chosen;
    if (edit) this.#stage.session.edit(edit);
    if (isDone) {
      this.#beginning.chosen = chosen;
      // Python has left a new scene for the stage's next request.
      this.#stage.session.refresh(true);
      this.#dialog.close();
    }
    if (!this.#dialog.open) return;
    this.#body.update({ layout: "column", style: "", children: [blocks] });
    // The control that had the focus may have gone.
    if (document.activeElement === document.body) this.#dialog.focus();
  }

  #showWaiting(progress = "Working…") {
    const words = this.#pending.length ? this.#host.excuse?.() || progress : "";
    if (this.#status.textContent !== words) this.#status.textContent = words;
    setAttribute(this.#body.element, "aria-busy", this.#pending.length > 0);
  }
}

/** @param {Event} event Otherwise the page beneath would take a dropped file, or the browser would open it. */
function keepDropInside(event) {
  if (!(event instanceof DragEvent && event.dataTransfer?.types.includes("Files"))) return;
  event.preventDefault();
  event.stopPropagation();
}
