// Carries a stage's messages to Python. Until that has started, it answers with the pictures drawn by the build.
// Edits stay with the stage meanwhile, which hands them over on the next connection, as it does to a restarted server.

/** @import { Spec, TransportHandlers } from "../../js/types.js" */
/** @import { Python } from "./python.js" */

const NOTHING_YET = {
  changes: [{ applied: 0, ids: [-1, -1], documents: {}, histories: {}, controls: null, looks: [] }],
};

export class SiteTransport {
  silence = "Python is still working…";
  keepsEdits = true;
  /** @type {TransportHandlers | null} */
  #handlers = null;
  /** @type {{answered: Promise<unknown>} | null} The connection that the build's picture answers. */
  #standingIn = null;
  #isPictured = false;
  #python;
  #openings;

  /**
   * @param {Python} python
   * @param {import("./openings.js").Openings} openings
   */
  constructor(python, openings) {
    this.#python = python;
    this.#openings = openings;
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
    if (this.#python.isReady) {
      this.#python.send({ ...request, takesOver: this.#isPictured && !request.edits.length });
      return void (this.#isPictured = false);
    }
    // Each picture is a whole state, so another page needs another connection.
    if (this.#standingIn && "page" in request) return queueMicrotask(() => this.#python.isReady || this.#reopen());
    const first = this.#standingIn ? null : this.#firstAnswer(request);
    const connection = (this.#standingIn ??= { answered: Promise.resolve() });
    connection.answered = connection.answered.then(async () => {
      const answer = { changes: {}, ...(await first), request: request.request };
      const excuse = this.#python.failure ? "Python is not running." : "Python is starting…";
      if (connection !== this.#standingIn) return;
      if (first) this.#isPictured = "drawn" in answer;
      this.#handlers?.received({ ...answer, excuse });
    });
  }

  close() {
    this.#handlers = null;
  }

  #reopen() {
    this.#standingIn = null;
    this.#handlers?.opened();
  }

  /** @param {Spec} request */
  async #firstAnswer(request) {
    const changes = await this.#openings.answering(request);
    return changes ? { changes, drawn: true, unfinished: true } : NOTHING_YET;
  }
}
