// A replay's steps as stills. The player itself stays where it is.

import { lastWhere } from "../replay/run.js";
import { headline, keptWeights, whole } from "../replay/words.js";
import { render } from "../text/markup.js";
import { lineKey } from "./legend.js";
import { stillOf } from "./plots.js";

/** @import { Timeline } from "../replay/timeline.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Still } from "./plots.js" */
/** @typedef {NonNullable<ReturnType<typeof replayOf>>} Replay */

/** @param {Stage} stage Return null unless it shows a replay with somewhere to go. */
export function replayOf({ player, plots }) {
  const [timeline, board] = [player?.timeline, plots.get("board")];
  return player && !player.element.hidden && timeline?.last && board ? { player, timeline, board } : null;
}

/** @param {Timeline} timeline Return what it counts. */
export function nounOf({ byVisit, run }) {
  return byVisit ? "visit" : run.spec.updates ? "update" : "step";
}

/**
 * At most `most` positions, evenly spread from one count to another. A long trace has not kept every step.
 * @type {(timeline: Timeline, first: number, last: number, most: number) => number[]}
 */
export function spreadOver(timeline, first, last, most) {
  /** @param {number} count */
  const upTo = (count) => lastWhere(timeline.last, (position) => timeline.count(position) <= count);
  const [start, end] = [upTo(first), upTo(last)];
  if (end - start < most) return Array.from({ length: end - start + 1 }, (_, i) => start + i);
  const counts = Array.from({ length: most }, (_, i) => Math.round(first + ((last - first) * i) / (most - 1)));
  return [...new Set(counts.map(upTo))];
}

/** @type {(timeline: Timeline, positions: number[]) => string} Says whether any are skipped. */
export function describeSteps(timeline, positions) {
  const counts = positions.map((position) => timeline.count(position));
  const [first, last, noun] = [counts[0], counts[counts.length - 1], nounOf(timeline)];
  const range = `from ${whole(first)} to ${whole(last)}`;
  const skipped = last - first + 1 - counts.length;
  if (!skipped) return `Every ${noun} ${range}.`;
  return `${counts.length} ${noun}s ${range}; ${whole(skipped)} between them ${skipped > 1 ? "are" : "is"} skipped.`;
}

/** @type {(replay: Replay, position: number) => Still} */
export function stillAt({ player, timeline, board }, position) {
  const title = headline(timeline, timeline.at(position)).replaceAll("**", "");
  const overlay = player.overlayAt(timeline, position);
  const spec = { ...board.sent, ...overlay(board, false) };
  const { caption: ofStep, captionAtZero } = timeline.run.spec.view ?? {};
  const [caption, ...otherCaptions] = [spec.caption, board.sent.caption, ofStep, captionAtZero].map(
    (markup = "") => render(board.stage, markup).textContent ?? "",
  );
  return { ...stillOf(board), spec, overlay, title, caption, otherCaptions };
}

/** @type {(replay: Replay, stills: Still[]) => import("./legend.js").Key[]} */
export function replayKeys({ timeline }, stills) {
  // In 3-D, a boundary is the closed outline of a surface.
  const lines = stills.flatMap(({ spec }) => spec.marks).filter((mark) => mark.type === "boundary" || mark.closed);
  const [before, kept] = ["muted", "good"].map((colour) => lines.find((line) => line.colour === colour));
  return [
    ...(before ? [lineKey("the boundary one step before", before)] : []),
    ...(kept ? [lineKey(`it keeps ${keptWeights(timeline.run)}`, kept)] : []),
  ];
}
