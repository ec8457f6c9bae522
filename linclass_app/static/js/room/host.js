// A room, from the teacher's side. This browser alone holds its key, and keeps what a new server would need of it.

import { attempt } from "../keeping/store.js";
import { save } from "../browser/saving.js";
import { keepAlive } from "./heartbeat.js";

/** @import { SocketTransport } from "../connection/channel.js" */
/** @import { Store } from "../keeping/store.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Spec } from "../types.js" */

// In local storage, the room; in the tab's, the code of the room that this tab hosts.
const ROOM = "v2/room";
const MOVED_AT = "v2/room-moved";
// Why the server would not open it.
const [NEVER, NOT_NOW] = [4403, 4429];
// Until then, “Open a room” opens the same one again. One that holds answers stays until it is ended.
const KEPT_MS = 12 * 3600 * 1000;
const WATCH_MS = 200;
const REPLICA_CHECK_MS = 4000;
const LEAST_BETWEEN_MOVES_MS = 30_000;
/** @type {Record<string, string>} */
const ENDINGS = {
  ended: "The room has ended.",
  idle: "The room has closed, as nothing had happened in it for hours. Open a room brings it back.",
  elsewhere: "The room is now run from another tab.",
};

const STILL_HELD = "Your earlier room is back, as it holds the class's work. End it to start a new one.";

/** @param {Spec | null} kept Unchecked. Whether it has answers, or points on a deck's steps, which nothing else keeps. */
function holdsWork(kept) {
  const isAnswered = (/** @type {Spec} */ asked) => Array.isArray(asked) || asked.rows.length > 0; // a list in version 1
  const hasPoints = (/** @type {[string, Spec]} */ [name, board]) => name.startsWith("/") && board.points.id.length > 0;
  return attempt(
    () =>
      Object.keys(kept?.poll?.responses ?? {}).length > 0 ||
      Object.values(kept?.record).some(isAnswered) ||
      Object.entries(kept?.boards).some(hasPoints),
  );
}

export class RoomHost {
  /** @type {{code: string, key: string, kept: Spec | null} | null} */
  #room = null;
  #life = new AbortController();
  #isUnsaved = false;
  #isOpening = false;
  #replica = "";
  #stage;
  #transport;
  #stores;
  #addresses;

  /**
   * @param {Stage} stage
   * @param {SocketTransport} transport The stage's.
   * @param {{shared: Store, tab: Store}} stores
   * @param {{app: URL, join: URL}} addresses
   */
  constructor(stage, transport, stores, addresses) {
    this.#stage = stage;
    this.#transport = transport;
    this.#stores = stores;
    this.#addresses = addresses;
    transport.onDismissal = (code, reason) => {
      // The next socket may reach a restarted server, which is no reason to move.
      this.#replica = "";
      if ([NEVER, NOT_NOW].includes(code)) this.#refused(code, reason);
    };
    transport.onAside = ({ replica }) => (this.#replica = replica);
    const kept = this.#kept();
    if (kept && kept.code === stores.tab.text(ROOM)) this.#host(kept);
  }

  /** Open this browser's room, or a new one. If it is open, show how to join. */
  async open() {
    const { session } = this.#stage;
    if (this.#isOpening) return;
    if (this.#room) return session.edit({ kind: "act", name: "room.card", value: true });
    this.#isOpening = true;
    const room = this.#kept() ?? (await this.#newRoom());
    this.#isOpening = false;
    if (room.refusal) return session.notify(room.refusal);
    if (Date.now() - room.time >= KEPT_MS) session.announceNews(STILL_HELD);
    this.#host({ kept: null, ...room });
    session.edit({ kind: "act", name: room.kept ? "room.card" : "room.begin", value: true });
  }

  #newRoom() {
    return fetch(new URL("linclass/room", this.#addresses.app), { method: "POST" })
      .then((response) => response.json())
      .catch(() => ({ refusal: "The room could not be opened, as the server did not answer." }));
  }

  #kept() {
    const kept = attempt(() => JSON.parse(this.#stores.shared.text(ROOM) ?? ""));
    return Date.now() - kept?.time < KEPT_MS || holdsWork(kept?.kept) ? kept : null;
  }

  /** @param {{code: string, key: string, kept: Spec | null}} room */
  #host({ code, key, kept }) {
    this.#room = { code, key, kept };
    const { signal } = (this.#life = new AbortController());
    this.#stores.tab.write(ROOM, code);
    this.#save();
    const claim = { code, key, joinAddress: this.#addresses.join.href };
    this.#transport.greet(() => [{ room: claim }, { kept: this.#newerCopy() ?? this.#room?.kept }]);
    this.#stage.session.on("room", (news) => this.#heard(news), signal);
    keepAlive(this.#transport, signal);
    window.addEventListener("pagehide", () => this.#save(), { signal });
    const timers = [
      setInterval(() => this.#watch(), WATCH_MS),
      setInterval(() => this.#checkReplica(), REPLICA_CHECK_MS),
    ];
    signal.onabort = () => timers.forEach(clearInterval);
  }

  /** @param {{kept?: Spec, ending?: string, answers?: [string, string | null]}} news */
  #heard({ kept, ending, answers }) {
    if (ending) {
      if (answers?.[1]) save(new Blob([answers[1]]), answers[0]);
      if (ending === "ended") this.#stores.shared.remove(ROOM);
      else if (ending === "idle") this.#save();
      this.#stop();
      this.#stage.session.announceNews(ENDINGS[ending]);
    } else if (this.#room && kept && kept !== this.#room.kept) {
      this.#room.kept = kept;
      this.#isUnsaved = true;
    }
  }

  /** @type {(code: number, reason: string) => void} A room that was kept damaged must not block a new one. */
  #refused(code, reason) {
    const { shared } = this.#stores;
    if (code === NEVER) {
      shared.write(`unreadable:${ROOM}`, shared.text(ROOM) ?? "");
      shared.remove(ROOM);
    }
    this.#stop();
    this.#stage.session.notify(`The room was not opened. ${reason}`);
  }

  #stop() {
    this.#room = null;
    this.#life.abort();
    this.#stores.tab.remove(ROOM);
    this.#stage.session.viewState = undefined;
    queueMicrotask(() => this.#transport.greet(null));
  }

  /** @returns {Spec | null} Another tab may have taken the room over while this one was cut off. */
  #newerCopy() {
    const stored = this.#kept();
    const isNewer = stored?.code === this.#room?.code && stored?.kept?.hostings > this.#room?.kept?.hostings;
    return isNewer ? stored.kept : null;
  }

  #save() {
    this.#isUnsaved = false;
    if (!this.#room || this.#newerCopy()) return;
    if (this.#stores.shared.write(ROOM, { ...this.#room, time: Date.now() })) return;
    this.#stage.session.notify("This browser's storage is full, so a reload would lose the room.");
  }

  /** Phones follow the zoom and the replay, which otherwise never leave the browser. */
  #watch() {
    const { session, viewStates } = this.#stage;
    if (this.#isUnsaved) this.#save();
    if (JSON.stringify(viewStates.current) === JSON.stringify(session.viewState)) return;
    session.viewState = viewStates.current;
    session.refresh();
  }

  /** When a lost replica comes back, phones are sent there again, and this page must follow them. */
  async #checkReplica() {
    const { tab } = this.#stores;
    const address = new URL(`linclass/room/${this.#room?.code}/replica`, this.#addresses.app);
    const ours = this.#replica;
    const theirs = await fetch(address)
      .then((response) => response.json())
      .catch(() => ours);
    const isSettled = this.#stage.session.isConnected && ours === this.#replica;
    if (!ours || theirs === ours || !isSettled || Date.now() - Number(tab.text(MOVED_AT)) < LEAST_BETWEEN_MOVES_MS)
      return;
    if (tab.isForbidden || !tab.write(MOVED_AT, String(Date.now()))) return;
    await fetch(address, { method: "POST" });
    window.location.reload();
  }
}
