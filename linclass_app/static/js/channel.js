// A WebSocket to the app that reconnects by itself.

const UNKNOWN_WORKSPACE = 4404;
const REFUSALS_BEFORE_RELOAD = 10;
const CLIENT = Math.random().toString(36).slice(2);

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  #token = "";
  #failures = 0;
  #refusals = 0;
  #retry = 0;
  #handlers;

  /** @param {{opened: () => void, closed: (forgotten: boolean) => void, received: (message: any) => void}} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {string} token Names this tab's workspace. It changes when the server has lost the old one. */
  join(token) {
    if (token === this.#token) return;
    this.#token = token;
    this.#refusals = 0;
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    const socket = new WebSocket(new URL("linclass/socket", window.location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      this.send({ token: this.#token, client: CLIENT });
      this.#handlers.opened();
    };
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      this.#failures = this.#refusals = 0;
      this.#handlers.received(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (socket !== this.#socket) return;
      this.#handlers.closed(event.code === UNKNOWN_WORKSPACE);
      // Streamlit normally brings a new token. If it stays on another replica, a reload reunites the two.
      if (event.code === UNKNOWN_WORKSPACE && ++this.#refusals >= REFUSALS_BEFORE_RELOAD) window.location.reload();
      const wait = Math.min(100 * 2 ** this.#failures++, 2000) * (0.75 + Math.random() / 2);
      this.#retry = setTimeout(() => this.#connect(), wait);
    };
  }
}
