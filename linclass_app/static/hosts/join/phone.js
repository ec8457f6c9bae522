// A student in a room: the room's stage, a bar above it, and a second stage while they try things on a copy.

import { SocketTransport } from "../../js/connection/channel.js";
import { button, make } from "../../js/browser/dom.js";
import { attempt } from "../../js/keeping/store.js";
import { keepAlive } from "../../js/room/heartbeat.js";
import { Outbox } from "../../js/room/outbox.js";
import { PhoneTransport } from "../../js/room/phone-transport.js";
import { createStage } from "../../js/stage.js";

/** @import { Store } from "../../js/keeping/store.js" */
/** @import { SceneDocument, SceneStorage, Spec } from "../../js/types.js" */

const MEMBER = "v2/member";
const DARK = matchMedia("(prefers-color-scheme: dark)");

function appearance() {
  const { backgroundColor: paper, fontFamily: font } = getComputedStyle(document.body);
  const palette = JSON.parse(document.getElementById("palette")?.textContent ?? "");
  return { dark: DARK.matches, paper, font, projector: false, palette };
}

/** @type {(document: SceneDocument | null) => SceneStorage} It keeps nothing. */
const startingFrom = (document) => ({ load: () => ({ document, pending: [] }), save() {}, setAside() {} });

/**
 * The secret by which a room knows this phone again, and whether it has been let in before.
 * @param {Store} store
 * @param {string} code
 * @returns {{code: string, secret: string, hasJoined?: boolean}}
 */
function membership(store, code) {
  const kept = attempt(() => JSON.parse(store.text(MEMBER) ?? ""));
  const secret = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
  // A mistyped code must not cost the phone its place in the room that it was in.
  return {
    secret,
    ...(typeof kept?.secret === "string" && kept),
    code,
    hasJoined: kept?.code === code && kept.hasJoined,
  };
}

export class Phone {
  #away = button({ label: "Try it yourself", icon: "edit", help: "Change a copy. Nobody else sees it." }, () =>
    this.#room.copy("new"),
  );
  #back = button({ label: "Back to the room", icon: "arrow_back", help: "Your copy is deleted." }, () => {
    this.#dropCopy();
    this.#room.copy("drop");
  });
  #notice = make("p", { role: "status", hidden: "" });
  #holders = { room: make("main"), copy: make("main") };
  /** @type {{stage: import("../../js/stage.js").Stage, transport: SocketTransport, life: AbortController} | null} */
  #copy = null;
  #life = new AbortController();
  #elements;
  #room;
  #stage;
  #urls;

  /**
   * @param {URL} app
   * @param {string} code
   * @param {Store} store
   * @param {(reason: string) => void} turnedAway
   */
  constructor(app, code, store, turnedAway) {
    const at = (/** @type {string} */ path) => new URL(`linclass/room/${code}/${path}`, app);
    const member = membership(store, code);
    this.#urls = { copy: at("copy"), health: at("replica") };
    const title = make(
      "h1",
      {},
      `Room ${code.slice(0, 4)} ${code.slice(4)}`.replace(/ .*/, (rest) => rest.toUpperCase()),
    );
    this.#elements = [make("header", {}, title, this.#away, this.#back), this.#notice, ...Object.values(this.#holders)];
    document.body.append(...this.#elements);

    const socket = new SocketTransport(at("socket"), member.secret, this.#urls.health);
    const outbox = new Outbox(store, code);
    this.#room = new PhoneTransport(socket, outbox, Boolean(member.hasJoined), () => this.#stage.toolbox.label);
    this.#stage = createStage(this.#holders.room, {
      transport: this.#room,
      // While the socket is closed, this is how the stage hands over its edits.
      storage: { ...startingFrom(null), save: (_, { pending }) => this.#room.keep(/** @type {any} */ (pending)) },
      theme: appearance(),
      opensTerms: false,
    });
    this.#stage.show({ page: "", scene: "room" });
    store.write(MEMBER, { ...attempt(() => JSON.parse(store.text(MEMBER) ?? "")), secret: member.secret });

    const { signal } = this.#life;
    keepAlive(socket, signal);
    this.#room.on("joined", () => store.write(MEMBER, { ...member, hasJoined: true }), signal);
    this.#room.on("refused", () => store.write(MEMBER, { ...member, hasJoined: false }), signal);
    this.#room.on("refused", turnedAway, signal);
    this.#room.on("change", () => this.#showState(), signal);
    this.#room.on("copy", (copy) => this.#takeCopy(copy), signal);
    DARK.addEventListener(
      "change",
      () => [this.#stage, this.#copy?.stage].forEach((stage) => stage?.setTheme(appearance())),
      { signal },
    );
    this.#showState();
  }

  dispose() {
    this.#life.abort();
    this.#dropCopy();
    this.#stage.dispose();
    for (const element of this.#elements) element.remove();
  }

  /** @param {Spec} copy With no page, it is only a new token for the copy that is open. */
  #takeCopy({ refusal, token, page, scene, document }) {
    if (refusal) return (this.#copy?.stage ?? this.#stage).session.notify(refusal);
    if (page === undefined) return this.#copy?.transport.changeToken(token);
    this.#dropCopy();
    const transport = new SocketTransport(this.#urls.copy, token, this.#urls.health);
    const stage = createStage(this.#holders.copy, { transport, storage: startingFrom(document), theme: appearance() });
    stage.on("offline", ({ forgotten }) => forgotten && this.#room.copy("token"));
    stage.show({ page, scene, viewState: { ...this.#stage.viewStates.current, key: "copied" } });
    this.#copy = { stage, transport, life: new AbortController() };
    keepAlive(transport, this.#copy.life.signal);
    this.#showState();
  }

  #dropCopy() {
    this.#copy?.life.abort();
    this.#copy?.stage.dispose();
    this.#copy = null;
    this.#showState();
  }

  #showState() {
    const { isAway, canTry, picture, isQuestion } = this.#room.shared;
    const isCopying = Boolean(this.#copy);
    const calling = isQuestion ? "The teacher has asked a question." : "The room has gone to another step.";
    const away =
      isAway || this.#room.isWaiting ? "Waiting for the teacher's screen. Your points and answer are kept." : "";
    this.#notice.textContent = isCopying ? (picture ? "" : calling) : this.#room.door || away;
    // The room may have ended while this phone slept.
    if (this.#room.isWaiting) this.#notice.append(" ", make("a", { href: "?" }, "Join another room"));
    this.#notice.hidden = !this.#notice.textContent;
    this.#away.hidden = isCopying || !canTry || isAway;
    this.#back.hidden = this.#holders.copy.hidden = !isCopying;
    this.#holders.room.hidden = isCopying || Boolean(this.#room.door);
    this.#holders.room.classList.toggle("lc-unsent", this.#room.isBehind);
  }
}
