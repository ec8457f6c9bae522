// A room, as an engine for a phone's stage. The server sends [own news, a patch to what all phones share], and this makes
// the answers that a stage expects. linclass_app/room/phones.py describes the two parts.

import { Emitter } from "../browser/emitter.js";
import { attempt } from "../keeping/store.js";
import { patched } from "../connection/patches.js";
import { withEdits } from "../connection/pending.js";

/** @import { SocketTransport } from "../connection/channel.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { NumberedEdit, Spec, TransportHandlers } from "../types.js" */

const [REFUSED, NO_SUCH_ROOM] = [4403, 4410];
// A drag is sent at this pace, which is well within what the server allows.
const PACE_MS = 100;
// Edits pile up at the server while the teacher is away, and only so many may. The rest wait here.
const AWAY_PACE_MS = 1000;
const MOST_AT_ONCE = 2;
const MOST_WAITING = 50;
// The teacher may have moved to another replica, which a new socket would reach.
const LOOK_ELSEWHERE_MS = 5000;
const NO_HISTORY = { present: {}, past: [], future: [], left: {} };

/** Fires "joined", "change", "copy" with one, and "refused" with the reason. */
export class PhoneTransport extends Emitter {
  /** @type {Spec} */
  shared = {};
  /** Whether the room is gone, as it is for a moment after a restart. */
  isWaiting = false;
  /** What to say while it waits at a locked door. */
  door = "";
  /** @type {Spec} */
  #own = {};
  /** @type {Map<number, number>} The stage's number for each edit that is not yet applied, by the outbox's. */
  #stageNumbers = new Map();
  /** The stage's numbers of the last edit that it made, and of the last that was applied. */
  #stage = { made: 0, applied: 0 };
  /** The outbox's number of the last edit that the server has been sent. */
  #sent = 0;
  /** @type {number[]} Those that it has yet to apply. */
  #waiting = [];
  /** @type {{request: number, edit: number}[]} Each is answered once that edit has been applied. */
  #requests = [];
  #answered = 0;
  /** Whether this socket has yet to be sent anything. */
  #isFresh = true;
  #timers = { pace: 0, elsewhere: 0 };
  /** @type {TransportHandlers | null} */
  #handlers = null;
  #hasJoined;
  #socket;
  #outbox;
  #label;

  /**
   * @param {SocketTransport} socket
   * @param {Outbox} outbox
   * @param {boolean} hasJoined Whether this phone was in the room before, and so waits if it is not there.
   * @param {() => number} label The chosen class, for a point that is typed.
   */
  constructor(socket, outbox, hasJoined, label) {
    super();
    this.#outbox = outbox;
    this.#socket = socket;
    this.#hasJoined = hasJoined;
    this.#label = label;
    socket.onDismissal = (code, reason) => {
      this.door = "";
      this.isWaiting = code === NO_SUCH_ROOM && this.#hasJoined;
      if (code === REFUSED || (code === NO_SUCH_ROOM && !this.#hasJoined)) this.announce("refused", reason);
      else this.announce("change");
    };
  }

  /** Without storage, a reload would lose the edits that wait. */
  get keepsEdits() {
    return this.#outbox.isStored;
  }

  /** Whether the room has yet to apply an edit to what is shown. */
  get isBehind() {
    return this.#unapplied().length > 0;
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    this.#socket.connect({
      opened: () => {
        [this.#own, this.#requests] = [{}, []];
        this.#isFresh = true;
        handlers.opened();
      },
      closed: (_, cause) => handlers.closed(false, cause),
      received: (message) => this.#receive(message[0], message[1]),
    });
  }

  close() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#handlers = null;
    this.#socket.close();
  }

  /** @param {NumberedEdit[]} edits The stage's, some of which may be in the outbox already. */
  keep(edits) {
    for (const edit of edits.filter(({ number }) => number > this.#stage.made)) {
      const number = this.#outbox.add({ round: this.shared.round, label: this.#label(), ...edit });
      this.#stageNumbers.set(number, edit.number);
      this.#stage.made = edit.number;
      this.announce("change");
    }
  }

  /** @param {Spec} request */
  send({ request, edits, table }) {
    if (table) return this.#socket.send({ table });
    this.keep(edits);
    this.#requests.push({ request, edit: edits.at(-1)?.number ?? 0 });
    this.#flush();
    // It must hear soon in any case, or it would hold its next requests back.
    if (!edits.length || this.#outbox.after(this.#sent).length) queueMicrotask(() => this.#answer({}));
  }

  /** @param {"new" | "token" | "drop"} wish A token is for the copy that is open. */
  copy(wish) {
    this.#socket.send({ copy: wish });
  }

  #unapplied() {
    return this.#outbox.after(this.#outbox.applied).filter(({ round }) => round === this.shared.round);
  }

  #flush() {
    if (this.#isFresh || this.#timers.pace || this.#waiting.length >= MOST_WAITING) return;
    const edits = this.#outbox.after(this.#sent).slice(0, MOST_AT_ONCE);
    if (!edits.length) return;
    this.#socket.send({ edits });
    this.#waiting.push(...edits.map(({ number }) => number));
    this.#sent = edits[edits.length - 1].number;
    const next = () => {
      this.#timers.pace = 0;
      this.#flush();
    };
    this.#timers.pace = setTimeout(next, this.shared.isAway ? AWAY_PACE_MS : PACE_MS);
  }

  /** @type {(news: Spec, patch: Spec) => void} */
  #receive(news, patch) {
    this.door = news.door ?? "";
    if (this.door) return this.announce("change");
    if (this.#isFresh) this.#join(news);
    for (const table of news.pieces ?? []) this.#handlers?.received({ table });
    this.shared = patched(this.shared, patch);
    if (news.own) this.#own = patched(this.#own, news.own);
    const remarks = this.#settle(news);
    clearTimeout(this.#timers.elsewhere);
    if (this.shared.isAway) this.#timers.elsewhere = setTimeout(() => this.#socket.reconnect(), LOOK_ELSEWHERE_MS);
    this.#flush();
    this.#answer(remarks);
    this.announce("change");
    if (news.copy) this.announce("copy", news.copy);
  }

  /** @param {Spec} news A socket's first, which says how far the server has got with this phone's edits. */
  #join({ taken, waiting }) {
    [this.#isFresh, this.#hasJoined, this.isWaiting] = [false, true, false];
    this.#sent = taken;
    this.#waiting = Array(waiting).fill(taken);
    this.#outbox.markApplied(Math.min(this.#outbox.applied, taken));
    this.announce("joined");
  }

  /**
   * @param {{applied?: number, refused?: [number, string][]}} news
   * @returns {Spec} The refusals that are new, as the stage expects them.
   */
  #settle({ applied = 0, refused = [] }) {
    const fresh = refused.filter(([number]) => number > this.#outbox.applied);
    const renumbered = fresh.map(([number, reason]) => [this.#stageNumbers.get(number), reason]);
    this.#outbox.markApplied(Math.max(this.#outbox.applied, applied));
    this.#waiting = this.#waiting.filter((number) => number > applied);
    for (const [number, stageNumber] of this.#stageNumbers) {
      if (number > applied) break;
      this.#stage.applied = stageNumber;
      this.#stageNumbers.delete(number);
    }
    return { refused: renumbered, notice: fresh.at(-1)?.[1] };
  }

  /** @param {Spec} document The stage shows its own waiting edits, but knows nothing of those from before a reload. */
  #withEarlierEdits(document) {
    const earlier = this.#unapplied().filter(({ number }) => !this.#stageNumbers.has(number));
    if (!earlier.length) return document;
    return { ...document, points: attempt(() => withEdits(document.points, earlier)) ?? document.points };
  }

  /** @param {Spec} remarks */
  #answer(remarks) {
    if (this.#isFresh) return;
    // An edit that is held back for the pace, or for an absent teacher, says nothing of the network.
    const isHeard = (/** @type {number} */ edit) => edit <= this.#stage.applied || this.shared.isAway;
    while (this.#requests.length && (isHeard(this.#requests[0].edit) || this.#requests.length > 8))
      this.#answered = this.#requests.shift()?.request ?? 0;
    const { document, picture, board, viewState } = this.shared;
    if (!document) return;
    const own = this.#own;
    const children = picture ? [picture] : [...own.above, { ...board, ...own.board }, ...own.below];
    const state = {
      ...{
        applied: this.#stage.applied,
        ids: own.ids ?? [-1, -1],
        canUndo: false,
        canRedo: false,
        controls: null,
        looks: [],
      },
      documents: { room: this.#withEarlierEdits(own.document ?? document) },
      histories: { room: NO_HISTORY },
      picture: picture
        ? { ...picture, viewState }
        : {
            type: "group",
            layout: "column",
            style: "own-view",
            tag: this.shared.round,
            children,
            viewState: { key: `round ${this.shared.round}` },
          },
    };
    const changes = Object.fromEntries(Object.entries(state).map(([key, value]) => [key, [value]]));
    if (document.points.table) changes.tables = [document.points.table];
    this.#handlers?.received({ request: this.#answered, changes, drawn: true, ...remarks });
  }
}
