// A room, as an engine for a phone's stage. The server sends [own news, a patch to what all phones share], and this makes
// the answers that a stage expects. linclass_app/room/phones.py describes the two parts.

import { Emitter } from "../emitter.js";
import { patched } from "../patches.js";
import { supersedes } from "../pending.js";

/** @import { SocketTransport } from "../channel.js" */
/** @import { Edit, Spec, TransportHandlers } from "../types.js" */

const [REFUSED, NO_SUCH_ROOM] = [4403, 4410];
// A drag is sent at this pace, which is well within what the server allows.
const PACE_MS = 100;
// Edits pile up while the teacher is away, and only so many may.
const AWAY_PACE_MS = 1000;
const MOST_AT_ONCE = 2;
// The teacher may have moved to another replica, which a new socket would reach.
const LOOK_ELSEWHERE_MS = 5000;
const NO_HISTORY = { present: {}, past: [], future: [], left: {} };

/** Fires "joined", "change", "copy" with one, and "refused" with the reason. */
export class PhoneTransport extends Emitter {
  /** @type {Spec} */
  shared = {};
  /** Whether the room is gone, as it is for a moment after a restart. */
  isWaiting = false;
  /** @type {Spec} */
  #own = {};
  #applied = 0;
  /** @type {Edit[]} */
  #unsent = [];
  /** @type {Map<number, Spec>} What each edit was made with, which must not change when it is sent again. */
  #circumstances = new Map();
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
  #label;

  /**
   * @param {SocketTransport} socket
   * @param {boolean} hasJoined Whether this phone was in the room before, and so waits if it is not there.
   * @param {() => number} label The chosen class, for a point that is typed.
   */
  constructor(socket, hasJoined, label) {
    super();
    this.#socket = socket;
    this.#hasJoined = hasJoined;
    this.#label = label;
    socket.onDismissal = (code, reason) => {
      this.isWaiting = code === NO_SUCH_ROOM && this.#hasJoined;
      if (code === REFUSED || (code === NO_SUCH_ROOM && !this.#hasJoined)) this.announce("refused", reason);
      else this.announce("change");
    };
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    this.#socket.connect({
      opened: () => {
        [this.#own, this.#unsent, this.#requests] = [{}, [], []];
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

  /** @param {Spec} request */
  send({ request, edits }) {
    for (const edit of /** @type {Edit[]} */ (edits)) {
      if (!this.#circumstances.has(edit.number))
        this.#circumstances.set(edit.number, { round: this.shared.round, label: this.#label() });
      if (supersedes(edit, this.#unsent.at(-1))) this.#unsent.pop();
      this.#unsent.push({ ...this.#circumstances.get(edit.number), ...edit });
    }
    this.#requests.push({ request, edit: edits.at(-1)?.number ?? 0 });
    if (!this.#timers.pace) this.#flush();
    // It must hear soon in any case, or it would hold its next requests back.
    if (!edits.length || this.#unsent.length) queueMicrotask(() => this.#answer({}));
  }

  /** @param {"new" | "token" | "drop"} wish A token is for the copy that is open. */
  copy(wish) {
    this.#socket.send({ copy: wish });
  }

  #flush() {
    this.#timers.pace = 0;
    if (!this.#unsent.length) return;
    this.#socket.send({ edits: this.#unsent.splice(0, MOST_AT_ONCE) });
    this.#timers.pace = setTimeout(() => this.#flush(), this.shared.isAway ? AWAY_PACE_MS : PACE_MS);
  }

  /** @type {(news: Spec, patch: Spec) => void} */
  #receive({ own, applied = this.#applied, refused = [], copy }, patch) {
    if (this.#isFresh) this.announce("joined");
    [this.#isFresh, this.#hasJoined, this.isWaiting, this.#applied] = [false, true, false, applied];
    this.shared = patched(this.shared, patch);
    if (own) this.#own = patched(this.#own, own);
    for (const number of this.#circumstances.keys()) if (number <= applied) this.#circumstances.delete(number);
    clearTimeout(this.#timers.elsewhere);
    if (this.shared.isAway) this.#timers.elsewhere = setTimeout(() => this.#socket.reconnect(), LOOK_ELSEWHERE_MS);
    this.#answer({ refused, notice: refused.at(-1)?.[1] });
    this.announce("change");
    if (copy) this.announce("copy", copy);
  }

  /** @param {Spec} remarks */
  #answer(remarks) {
    if (this.#isFresh) return;
    // An edit that is held back for the pace, or for an absent teacher, says nothing of the network.
    const isHeard = (/** @type {number} */ edit) => edit <= this.#applied || this.shared.isAway;
    while (this.#requests.length && (isHeard(this.#requests[0].edit) || this.#requests.length > 8))
      this.#answered = this.#requests.shift()?.request ?? 0;
    const { document, picture, board, cue } = this.shared;
    if (!document) return;
    const own = this.#own;
    const children = picture ? [picture] : [...own.above, { ...board, ...own.board }, ...own.below];
    const state = {
      ...{
        applied: this.#applied,
        ids: own.ids ?? [-1, -1],
        canUndo: false,
        canRedo: false,
        controls: null,
        looks: [],
      },
      documents: { room: own.document ?? document },
      histories: { room: NO_HISTORY },
      picture: picture
        ? { ...picture, cue }
        : {
            type: "group",
            layout: "column",
            style: "own-view",
            tag: this.shared.round,
            children,
            cue: { key: `round ${this.shared.round}` },
          },
    };
    this.#handlers?.received({ request: this.#answered, changes: [state], drawn: true, ...remarks });
  }
}
