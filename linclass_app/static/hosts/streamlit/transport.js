// The stage's socket needs a token, which only a run of Streamlit's script brings. Until then a stand-in answers.

/** @import { SocketTransport } from "../../js/connection/channel.js" */
/** @import { StandIn } from "../../js/connection/stand_in.js" */
/** @import { Transport, TransportHandlers } from "../../js/types.js" */

export class AppTransport {
  /** @type {TransportHandlers | null} */
  #handlers = null;
  /** @type {Transport} */
  #current;
  #socket;

  /**
   * @param {StandIn} standIn
   * @param {SocketTransport} socket
   */
  constructor(standIn, socket) {
    this.#current = standIn;
    this.#socket = socket;
  }

  /** @param {string} token The first, or a new one from a server that has lost the old workspace. */
  useToken(token) {
    this.#socket.changeToken(token);
    if (this.#current === this.#socket) return;
    this.#current.close();
    this.#current = this.#socket;
    if (this.#handlers) this.#socket.connect(this.#handlers);
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#handlers = handlers;
    this.#current.connect(handlers);
  }

  /** @param {object} message */
  send(message) {
    this.#current.send(message);
  }

  close() {
    this.#handlers = null;
    this.#current.close();
  }
}
