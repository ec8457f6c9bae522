// Says what the visitor's edit has changed: once, when the gesture is over and its picture has come.

import { PICKED, mistakeCount } from "./point_facts.js";
import { namedLines } from "./summary.js";
import { capitalised, counted, wordsIn } from "./words.js";

/** @import { Plot } from "../plot/plot.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */
/** @typedef {ReturnType<typeof standing>} Standing */

const REST_MS = 200;
// A lesson's or a deck's step, and a block that arrives with news, such as the verdict on an answer.
const [HEADING, NEWS] = [".lc-root .lc-wide > h2", "[data-arrives] > :first-child"];

/** @param {Stage} stage It only keeps what is there, since it runs at the start of every gesture. */
function standing({ element, plots, session }) {
  const boards = [...plots.values()].filter(({ spec, size }) => spec.editable && size[0]);
  return {
    page: session.page,
    heading: element.querySelector(HEADING)?.textContent,
    news: new Set(element.querySelectorAll(NEWS)),
    boards: new Map(boards.map((board) => [board, { spec: board.spec, mistakes: mistakeCount(board) }])),
  };
}

/** @type {(spec: Spec) => number} */
const pickCount = ({ marks }) => marks.find((/** @type {Spec} */ mark) => mark.meaning === PICKED)?.ids.length ?? 0;

/** @type {(spec: Spec) => string} It changes when the classifier does. */
const fitOf = ({ field, wrong }) => JSON.stringify([field, wrong]);

/** @type {(board: Plot, before: {spec: Spec, mistakes: number | null}, isOneOfSeveral: boolean) => string} */
function mistakeWords(board, before, isOneOfSeveral) {
  const mistakes = mistakeCount(board);
  if (mistakes === null || fitOf(board.spec) === fitOf(before.spec)) return "";
  const words = `${mistakes === before.mistakes ? "still" : "now"} ${counted(mistakes, "mistake")}.`;
  return isOneOfSeveral ? `${board.area.ariaLabel}: ${words}` : capitalised(words);
}

/** @type {(before: Standing, now: Standing) => string} */
function consequence(before, now) {
  if (now.page !== before.page) return "";
  if (now.heading !== before.heading) return now.heading ?? "";
  const news = [...now.news].filter((element) => !before.news.has(element));
  if (news.length) return news.map(wordsIn).join(" ");
  const boards = [...before.boards].filter(([board]) => now.boards.has(board));
  if (!boards.length) return "";
  const [[first, { spec: old }]] = boards;
  const { spec } = first;
  const sentences = [
    spec.points !== old.points && `${capitalised(counted(spec.points, "point"))}.`,
    pickCount(spec) !== pickCount(old) && `${capitalised(counted(pickCount(spec), "point"))} picked.`,
    spec.sketch && namedLines(first),
    ...boards.map(([board, earlier]) => mistakeWords(board, earlier, boards.length > 1)),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Stage} stage
 * @param {AbortSignal} signal Ends the announcing.
 */
export function announceConsequences(stage, signal) {
  const { session, announcer } = stage;
  /** @type {{before: Standing, kind: string, revision: number} | null} */
  let waiting = null;
  let timer = 0;

  function tell() {
    if (!waiting || signal.aborted) return;
    if (session.holding || !session.isSettled) return wait();
    const { before, kind, revision } = waiting;
    // A refused edit changes nothing, and a control says its own value.
    const hasChangedPoints = kind !== "act" && session.revision !== revision;
    announcer.say(consequence(before, standing(stage)) || (hasChangedPoints ? "Done." : ""));
    waiting = null;
  }

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(tell, REST_MS);
  }

  /** @param {import("../types.js").Edit} edit */
  function edited({ kind }) {
    waiting ??= { before: standing(stage), kind, revision: session.revision };
    wait();
  }
  session.on("edit", edited, signal);
}
