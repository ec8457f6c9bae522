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
  #openingOf;

  /**
   * @param {Python} python
   * @param {(route: string) => Promise<Spec | null>} openingOf Gives the changes of a page's first answer.
   */
  constructor(python, openingOf) {
    this.#python = python;
    this.#openingOf = openingOf;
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

  /** @param {Spec} request The build's picture is true only of a scene that the visitor has not changed. */
  async #firstAnswer({ page, edits, saved = {}, histories = {} }) {
    const changes = await this.#openingOf(page);
    if (!changes) return NOTHING_YET;
    const [[scene, document]] = Object.entries(changes.documents[0]);
    const [kept, history] = [saved[scene], histories[scene]];
    const isEdited =
      edits.some((/** @type {Spec} */ edit) => edit.scene === scene) || history?.past.length || history?.future.length;
    if (isEdited || (kept && JSON.stringify(kept) !== JSON.stringify(document))) return NOTHING_YET;
    const told = { ...changes.histories[0][scene], ...(history && { present: history.present }) };
    return { changes: { ...changes, histories: [{ [scene]: told }] }, drawn: true, unfinished: true };
  }
}
