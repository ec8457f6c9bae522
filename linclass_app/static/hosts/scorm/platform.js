// The learning platform, through the object named API that SCORM 1.2 puts in a window around the page.

import { attempt } from "../../js/keeping/store.js";

/**
 * @typedef {Record<string, (...given: string[]) => unknown>} Api
 *
 * @typedef {object} Report As linclass_app/course/scorm/attempt.py gives it.
 * @property {string} data
 * @property {{id: string, response: string, result: string}[]} interactions
 * @property {number | null} score
 * @property {boolean} isCompleted
 * @property {string} [fault] Why there is no score.
 */

const STATUS = "cmi.core.lesson_status";
const DATA = "cmi.suspend_data";
const SCORE = "cmi.core.score.raw";
// A platform need not have these, and its refusal of one must not hold back the score.
const OPTIONAL = /^cmi\.(interactions|core\.score\.(min|max))/;

/** @returns {Api | null} That of the nearest window around this one, or around the one that opened it. */
export function findApi() {
  /** @type {(start: Window | null) => Api | null} */
  const around = (start) => {
    if (!start) return null;
    // A window of another origin cannot be read.
    const api = attempt(() => /** @type {any} */ (start).API);
    if (api?.LMSInitialize) return api;
    return start.parent === start ? null : around(start.parent);
  };
  return around(window) ?? around(window.opener) ?? around(attempt(() => window.top?.opener));
}

export class Platform {
  /** @type {Map<string, number>} Where each interaction is in the platform's list, by its id. */
  #places = new Map();
  /** @type {Set<string>} The ids of the interactions that the platform has. */
  #sent = new Set();
  /** @type {Map<string, string>} The values that the platform is known to have, by name. */
  #stored = new Map();
  #hasFailed = false;
  #firstPlace;
  #isCompleted;
  #isFinished = false;
  #startedAt = Date.now();
  #api;

  /**
   * Throws if the platform will not start.
   * @param {Api} api
   * @param {boolean} isForMarks
   */
  constructor(api, isForMarks) {
    this.#api = api;
    this.#call("LMSInitialize", "");
    const status = this.#get(STATUS);
    this.#isCompleted = ["completed", "passed", "failed"].includes(status);
    this.#firstPlace = Number(this.#get("cmi.interactions._count")) || 0;
    this.launch = {
      id: this.#get("cmi.core.student_id"),
      name: this.#get("cmi.core.student_name"),
      mode: this.#get("cmi.core.lesson_mode"),
      data: this.#get(DATA),
      isCompleted: this.#isCompleted,
    };
    // Answers that could not be read must not be taken for none, and then written over.
    const fault = this.launch.data ? "" : this.#lastError();
    if (fault) throw new Error(fault);
    this.isReadOnly = ["review", "browse"].includes(this.launch.mode) || (isForMarks && this.#isCompleted);
    if (this.isReadOnly) return;
    this.#stored.set(DATA, this.launch.data).set(SCORE, this.#get(SCORE)).set(STATUS, "incomplete");
    // Without these, a platform takes a visit that ends early for a whole attempt.
    attempt(() => this.#store([["cmi.core.exit", "suspend"], ...this.#status(false)]));
  }

  /** @param {Report} report What the platform had already when the page opened. */
  noteAsSent({ interactions }) {
    for (const { id } of interactions) this.#sent.add(id);
  }

  /** @param {Report} report Throws unless the platform has stored it. */
  send({ data, interactions, score, isCompleted }) {
    const news = interactions.filter(({ id }) => !this.#sent.has(id));
    const values = [[DATA, data], ["cmi.core.exit", "suspend"], ...news.flatMap(this.#interaction, this)];
    if (score !== null) {
      values.push(["cmi.core.score.min", "0"], ["cmi.core.score.max", "100"], [SCORE, String(score)]);
    }
    values.push(...this.#status(isCompleted));
    if (this.#hasFailed) this.#takeBack(values);
    this.#store(values);
    this.#isCompleted ||= isCompleted;
    for (const { id } of news) this.#sent.add(id);
  }

  /** End the visit. Some platforms pass the score to their gradebook only now. Throws if it is refused. */
  finish() {
    if (this.#isFinished) return;
    if (!this.isReadOnly) attempt(() => this.#set("cmi.core.session_time", timespan(Date.now() - this.#startedAt)));
    this.#call("LMSFinish", "");
    this.#isFinished = true;
  }

  /** @param {boolean} isCompleted An attempt that was completed stays so. */
  #status(isCompleted) {
    return this.#isCompleted ? [] : [[STATUS, isCompleted ? "completed" : "incomplete"]];
  }

  /** @param {Report["interactions"][number]} interaction It keeps its place if it must be sent again. */
  #interaction({ id, response, result }) {
    if (!this.#places.has(id)) this.#places.set(id, this.#firstPlace + this.#places.size);
    const parts = { id, type: "fill-in", ...(response && { student_response: response }), result };
    return Object.entries(parts).map(([name, value]) => [`cmi.interactions.${this.#places.get(id)}.${name}`, value]);
  }

  /** @param {string[][]} values It stops at a refusal, so the status is "completed" only if all before it is taken. */
  #store(values) {
    this.#hasFailed = true;
    try {
      for (const [name, value] of values) this.#set(name, value);
    } catch (error) {
      attempt(() => this.#call("LMSCommit", ""));
      throw error;
    }
    this.#call("LMSCommit", "");
    this.#hasFailed = false;
    for (const [name, value] of values) this.#stored.set(name, value);
  }

  /**
   * Moodle commits only what has changed since its last commit, even if that one failed. So the same values again
   * would be "saved" without being sent. After a commit of the old ones, they count as changed.
   * @param {string[][]} values
   */
  #takeBack(values) {
    for (const [name] of values) this.#api.LMSSetValue(name, this.#stored.get(name) ?? "");
    attempt(() => this.#call("LMSCommit", ""));
  }

  /** @type {(name: string, value: string) => void} */
  #set(name, value) {
    if (OPTIONAL.test(name)) this.#api.LMSSetValue(name, value);
    else this.#call("LMSSetValue", name, value);
  }

  /** @param {string} name */
  #get(name) {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  /** @type {(name: string, ...given: string[]) => void} */
  #call(name, ...given) {
    if (String(this.#api[name](...given)) !== "true") throw new Error(this.#lastError() || "It gave no reason.");
  }

  /** A sentence; or nothing, if the last call went well. */
  #lastError() {
    const code = String(this.#api.LMSGetLastError());
    return Number(code) ? `It said: “${this.#api.LMSGetErrorString(code)}” (error ${code}).` : "";
  }
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}
