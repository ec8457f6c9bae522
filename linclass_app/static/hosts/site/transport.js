// Carries a stage's messages to Python. Until that has started, they are answered with the pictures drawn by the build.

import { StandIn } from "../../js/connection/stand_in.js";

/** @import { Spec, TransportHandlers } from "../../js/types.js" */
/** @import { Python } from "./python.js" */

export class SiteTransport {
  silence = "Python is still working…";
  keepsEdits = true;
  /** @type {TransportHandlers | null} */
  #handlers = null;
  #python;
  #standIn;

  /**
   * @param {Python} python
   * @param {import("./openings.js").Openings} openings
   */
  constructor(python, openings) {
    this.#python = python;
    this.#standIn = new StandIn(
      async (route) => (await openings.of(route))?.changes ?? null,
      openings.store,
      () => (python.failure ? "Python is not running." : "Python is starting…"),
    );
    python.on("answer", (answer) => this.#handlers?.received(answer));
    python.on("lost", () => this.#handlers?.closed(true, "Python is starting again…"));
    for (const event of ["ready", "failure"]) python.on(event, () => this.#reopen());
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    queueMicrotask(() => this.#reopen());
  }

  /** @param {Spec} request */
  send(request) {
    if (!this.#python.isReady) return this.#standIn.send(request);
    this.#python.send({ ...request, takesOver: this.#standIn.hasPictured && !request.edits.length });
    this.#standIn.hasPictured = false;
  }

  close() {
    this.#handlers = null;
    this.#standIn.close();
  }

  #reopen() {
    this.#standIn.close();
    if (!this.#handlers) return;
    if (this.#python.isReady) this.#handlers.opened();
    else this.#standIn.connect(this.#handlers);
  }
}
