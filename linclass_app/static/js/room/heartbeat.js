// A socket can die with no close event, as when a phone or a laptop sleeps. Only its silence shows that.

/** @import { SocketTransport } from "../connection/channel.js" */

// Silence is counted in ticks and not by the clock, so that a page that was itself frozen does not blame the socket.
const TICK_MS = 1000;
const TICKS_BEFORE_PING = 4;
const TICKS_FOR_ANSWER = 8;
const TICKS_AFTER_WAKING = 3;
// A large picture on a slow network is silent too, so each socket that is given up earns the next more time.
const MOST_TICKS_FOR_ANSWER = 32;

/**
 * Ping the server when it has been quiet, or when this page wakes. Open a new socket if no answer comes.
 * @param {SocketTransport} socket
 * @param {AbortSignal} signal
 */
export function keepAlive(socket, signal) {
  let silence = 0;
  let deadline = Infinity;
  let patience = TICKS_FOR_ANSWER;

  /** @param {number} ticks */
  function ping(ticks) {
    socket.send({ ping: true });
    deadline = Math.min(deadline, silence + ticks);
  }

  function tick() {
    if (!socket.isOpen) return; // it is being opened again already
    silence++;
    if (silence >= deadline) {
      patience = Math.min(2 * patience, MOST_TICKS_FOR_ANSWER);
      socket.reconnect();
    } else if (silence === TICKS_BEFORE_PING) ping(patience);
  }

  socket.onHeard = () => ([silence, deadline] = [0, Infinity]);
  const woken = () => document.hidden || ping(TICKS_AFTER_WAKING);
  document.addEventListener("visibilitychange", woken, { signal });
  for (const event of ["pageshow", "online"]) window.addEventListener(event, woken, { signal });
  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
}
