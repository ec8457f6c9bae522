// A view's transport: the widget's own channel to the kernel. linclass_app/notebook/answer_queue.py is the other end.

/** @import { Model } from "./loader.js" */
/** @import { Spec, TransportHandlers } from "../../js/types.js" */

// Longer than the gap between two reports of progress, so that a notebook that delivers everything is seldom asked.
const PATIENCE_MS = 400;
// Where answers come only when they are asked for: while one is due, and otherwise.
const EAGER_MS = 15;
const IDLE_MS = 1000;

// A kernel says "busy" and then "idle" for each message, although a board only hands it to its own thread. JupyterLab
// would redraw its toolbar, status bar and icon twice for each move of the hand, which halves the refits.
const WITHOUT_BUSY_SIGN = {
  iopub: {
    /** @param {Spec} message JupyterLab reads it after this callback. */
    status({ content }) {
      if (content.execution_state === "busy") content.execution_state = "idle";
    },
  },
};

/** @type {(model: Model, call: Spec) => Promise<Spec>} The kernel's own thread replies, so no notebook drops that. */
export function callDialog(model, call) {
  const caller = Math.random().toString(36).slice(2);
  return new Promise((resolve) => {
    /** @param {Spec} message */
    const heard = (message) => {
      if (message.caller !== caller) return;
      model.off("msg:custom", heard);
      resolve(JSON.parse(message.reply));
    };
    model.on("msg:custom", heard);
    model.send({ caller, dialog: JSON.parse(JSON.stringify(call)) });
  });
}

export class Channel {
  silence = "Waiting for the kernel. After a restart, run this board's cell again.";
  /** @type {import("../../js/connection/session.js").Session | null} */
  session = null;

  #view = Math.random().toString(36).slice(2);
  /** The number of the last answer that was passed on. */
  #heard = 0;
  /** Whether this notebook has dropped an answer. */
  #drops = false;
  #isAsking = false;
  #timer = 0;
  /** @type {TransportHandlers | null} */
  #handlers = null;
  #model;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    this.#model.on("msg:custom", this.#hear);
    queueMicrotask(handlers.opened);
  }

  /** @param {object} request */
  send(request) {
    this.#post({ view: this.#view, heard: this.#heard, request: JSON.parse(JSON.stringify(request)) });
    if (!this.#timer) this.#watch();
  }

  close() {
    clearTimeout(this.#timer);
    this.#model.off("msg:custom", this.#hear);
    this.#post({ view: this.#view });
  }

  /** @param {object} message */
  #post(message) {
    try {
      this.#model.send(message, this.#model.widget_manager?.context && WITHOUT_BUSY_SIGN);
    } catch {
      // The kernel has gone. The stage says so after a silence, and its points can still be edited and saved.
    }
  }

  /** @param {Spec} message */
  #hear = ({ view, answers, isRepeat = false }) => {
    if (view !== this.#view) return;
    if (isRepeat) this.#isAsking = false;
    for (const [number, answer] of answers) {
      if (number !== this.#heard + 1) continue;
      this.#heard = number;
      this.#drops = isRepeat;
      if (answer) this.#handlers?.received(JSON.parse(answer));
      else this.session?.refresh(true);
    }
    this.#watch();
  };

  get #isAnswerDue() {
    const { session } = this;
    return !session?.isSettled || !(session.isFinished || session.holding);
  }

  /** Ask again after a silence. */
  #watch() {
    clearTimeout(this.#timer);
    const lastAsked = performance.now();
    const check = () => {
      this.#timer = 0;
      if (this.#isAsking) return;
      const isTimeToLook = this.#drops && !document.hidden && performance.now() - lastAsked > IDLE_MS;
      if (this.#isAnswerDue || isTimeToLook) this.#askAgain();
      else if (this.#drops) this.#timer = setTimeout(check, EAGER_MS);
    };
    this.#timer = setTimeout(check, this.#drops ? EAGER_MS : PATIENCE_MS);
  }

  #askAgain() {
    this.#isAsking = true;
    this.#post({ view: this.#view, heard: this.#heard });
  }
}
