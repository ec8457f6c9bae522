// A transport over a WebSocket that reconnects by itself.

/** @import { Spec, TransportHandlers } from "../types.js" */

const UNKNOWN_WORKSPACE = 4404;
// For a socket to open, or for the health route to answer.
const PATIENCE_MS = 10_000;
// Fewer could be chance: a server that came up just after the socket failed, or a replica that died.
const FAILURES_THAT_MEAN_BLOCKED = 3;

export class SocketTransport {
  /** @type {(code: number, reason: string) => void} Hears why a socket closed, before another is tried. */
  onDismissal = () => {};
  /** @type {(message: Spec) => void} Hears a message that is for the host, and not for the stage. */
  onAside = () => {};
  /** @type {() => void} Hears that a socket has opened, or that anything has come on it. */
  onHeard = () => {};
  /** @type {(() => Spec[]) | null} */
  #greeting = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {TransportHandlers | null} */
  #handlers = null;
  #client = Math.random().toString(36).slice(2);
  /** Waits since the last message. */
  #waits = 0;
  /** Sockets in a row that did not open, with the server healthy between them. */
  #unopened = 0;
  /** @type {{number: number, resolve: (reply: Spec) => void, onBusy?: (progress: string) => void} | null} */
  #dialogCall = null;
  #url;
  #token;
  #health;

  /**
   * @param {URL} url
   * @param {string} token Names the workspace.
   * @param {URL} health Answers a plain request whenever the server is up.
   */
  constructor(url, token, health) {
    this.#url = url;
    this.#token = token;
    this.#health = health;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get hasGreeting() {
    return this.#greeting !== null;
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.close();
    const socket = new WebSocket(this.#url.href.replace(/^http/, "ws"));
    const deadline = setTimeout(() => socket.close(), PATIENCE_MS);
    this.#socket = socket;
    this.#handlers = handlers;
    this.#unopened++;
    socket.onopen = () => {
      if (socket !== this.#socket) return;
      clearTimeout(deadline);
      this.#unopened = 0;
      this.onHeard();
      const [first, ...rest] = this.#greeting?.() ?? [];
      for (const message of [{ token: this.#token, client: this.#client, ...first }, ...rest]) this.send(message);
      handlers.opened();
    };
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      this.#waits = 0;
      this.onHeard();
      const message = JSON.parse(event.data);
      // The server sends no more than it has heard were read, so a slow page or network builds no queue.
      if (message.confirm) this.send(message);
      else if (message.dialog) this.#heardOfDialog(message.dialog);
      else if (message.replica) this.onAside(message);
      else if (!message.pong) handlers.received(message);
    };
    socket.onclose = (event) => {
      clearTimeout(deadline);
      if (socket !== this.#socket) return;
      this.#giveUpDialogCall();
      this.onDismissal(event.code, event.reason);
      if (socket !== this.#socket) return;
      this.#reconnectLater(socket, handlers);
      handlers.closed(event.code === UNKNOWN_WORKSPACE, this.#cause());
    };
  }

  /** @param {string} token A new one, for when the server has lost the old workspace. */
  changeToken(token) {
    this.#token = token;
    this.reconnect();
  }

  /** @param {(() => Spec[]) | null} greeting From now on: what each greeting also says, and the messages that follow it. */
  greet(greeting) {
    this.#greeting = greeting;
    this.reconnect();
  }

  reconnect() {
    if (this.#handlers) this.connect(this.#handlers);
  }

  /** @param {object} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
  }

  /**
   * The server answers only the newest call, and only on the socket that brought it.
   * @type {import("../dialogs/engine-dialog.js").DialogHosting["call"]}
   */
  callDialog(call, onBusy) {
    this.#giveUpDialogCall();
    return new Promise((resolve) => {
      const number = (this.#dialogCall?.number ?? 0) + 1;
      this.#dialogCall = { number, resolve, onBusy };
      if (this.isOpen) this.send({ dialog: { number, ...call } });
      else this.#giveUpDialogCall();
    });
  }

  close() {
    this.#giveUpDialogCall();
    this.#socket?.close();
    this.#socket = this.#handlers = null;
  }

  /** @param {Spec} reply */
  #heardOfDialog(reply) {
    const call = this.#dialogCall;
    if (!call || reply.number !== call.number) return;
    if (reply.busy) call.onBusy?.(reply.busy);
    else call.resolve(reply);
  }

  /** It does nothing to a call that has had its reply. */
  #giveUpDialogCall() {
    this.#dialogCall?.resolve({ callAgain: true });
  }

  /**
   * Firefox delays a socket by up to a minute after earlier ones have failed. So none is tried until the server is up.
   * @param {WebSocket} lost
   * @param {TransportHandlers} handlers
   */
  async #reconnectLater(lost, handlers) {
    while (lost === this.#socket) {
      const wait = Math.min(100 * 2 ** this.#waits++, 2000) * (0.75 + Math.random() / 2);
      await new Promise((resolve) => setTimeout(resolve, wait));
      const isUp = await this.#isUp();
      if (lost !== this.#socket) return;
      if (isUp) return this.connect(handlers);
      this.#unopened = 0;
      handlers.closed(false);
    }
  }

  #isUp() {
    return fetch(this.#health, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      (response) => response.ok,
      () => false,
    );
  }

  #cause() {
    if (this.#unopened < FAILURES_THAT_MEAN_BLOCKED) return undefined;
    return (
      "The server is up, but a proxy or firewall is blocking the board's connection. " +
      `Whoever runs it must let WebSockets through at ${this.#url.pathname}.`
    );
  }
}
