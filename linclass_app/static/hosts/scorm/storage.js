// The stage's storage in a package. Answers go to the platform, and nothing of them stays in the browser.

/** @import { Saved } from "../../js/types.js" */
/** @import { Platform, Report } from "./platform.js" */

const RETRY_MS = 15_000;
const SAVED = "Your answers are saved on the platform.";
export const SUBMITTED = "Submitted. The platform has your answers and your score.";
const NOT_ENDED =
  "Your answers and your score were sent, but the platform could not end this visit. " +
  "Open this again from your course's page, and check that it says “Submitted”.";

export class PlatformStorage {
  /** Whether the platform lacks an answer. */
  isBehind = false;
  /** The answers that were last seen, as text. */
  #seen = "";
  #changes = 0;
  #retry = 0;
  #platform;
  #report;
  #status;
  #isForMarks;

  /**
   * @param {Platform} platform
   * @param {() => Promise<Report | null>} report Asks the engine.
   * @param {import("./status.js").Status} status
   * @param {boolean} isForMarks
   */
  constructor(platform, report, status, isForMarks) {
    this.#platform = platform;
    this.#report = report;
    this.#status = status;
    this.#isForMarks = isForMarks;
  }

  /** @param {object[]} sheets The answers that the engine has just taken from the platform. */
  async begin(sheets) {
    this.#seen = JSON.stringify(sheets);
    if (this.#platform.isReadOnly) return;
    if (!this.#platform.launch.data) return this.#status.tell("The platform saves your answers as you go.");
    const earlier = !this.#isForMarks && (await this.#report());
    if (earlier) this.#platform.noteAsSent(earlier);
    // The last visit may have ended with its answers stored, and not yet their score.
    await this.#send();
  }

  /** @returns {Saved} */
  load() {
    return { document: null, pending: [] };
  }

  /** @type {(scene: string, saved: Saved) => void} */
  save(scene, { document }) {
    const sheets = JSON.stringify(document?.papers?.sheets);
    if (!sheets || sheets === this.#seen || this.#platform.isReadOnly) return;
    this.#seen = sheets;
    this.#send();
  }

  setAside() {}

  async #send() {
    const change = ++this.#changes;
    clearTimeout(this.#retry);
    if (!this.isBehind) this.#status.tell("Saving…");
    this.isBehind = true;
    try {
      const report = await this.#report();
      if (change !== this.#changes) return;
      if (!report) throw new Error("Python is starting again.");
      this.#platform.send(report);
      if (report.fault) return this.#tryLater(`The platform has your answers, but not your score. ${report.fault}`);
      this.isBehind = false;
      if (this.#isForMarks && report.isCompleted) this.#finish();
      else this.#status.tell(SAVED);
    } catch (error) {
      if (change !== this.#changes) return;
      const cause = /** @type {Error} */ (error).message;
      const advice = "Keep this page open, and check your connection.";
      this.#tryLater(`The platform has not saved your latest work. ${cause} ${advice}`);
    }
  }

  /** @param {string} warning */
  #tryLater(warning) {
    this.#status.warn(warning, () => this.#send());
    this.#retry = setTimeout(() => this.#send(), RETRY_MS);
  }

  /** A platform may take no more values after this, even if it fails, so saving again would not help. */
  #finish() {
    try {
      this.#platform.finish();
      this.#status.tell(SUBMITTED);
    } catch {
      this.#status.warn(NOT_ENDED);
    }
  }
}
