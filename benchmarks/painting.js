// Timers that run inside the page, the same for LinClass and for the baseline. `fitted` counts the points in the fit
// that is on screen.

/** @param {(time: number) => void} report Called just after the browser has rendered the frame now being built. */
function afterThisFrame(report) {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => report(performance.now());
  channel.port2.postMessage(null);
}

Object.assign(window, {
  fitted() {
    const board = document.querySelector("[data-testid=board]");
    if (board) return Number(board.getAttribute("data-points"));
    return document.querySelector(".scatterlayer .trace:last-child")?.querySelectorAll(".point").length ?? 0;
  },

  /**
   * Milliseconds from the next release of the mouse button to the end of the first frame that shows one more point.
   * @param {number} [points] How many to wait for, in place of that.
   */
  timeNextClick(points) {
    const page = /** @type {any} */ (window);
    const wanted = points ?? page.fitted() + 1;
    page.clickTime = new Promise((resolve) => {
      /** @param {PointerEvent} release */
      function watch({ timeStamp }) {
        const look = () => {
          if (page.fitted() === wanted) afterThisFrame((time) => resolve(time - timeStamp));
          else if (performance.now() - timeStamp > 10_000) resolve(null);
          else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
      }
      window.addEventListener("pointerup", watch, { once: true, capture: true });
    });
  },

  /** Milliseconds from the next change of a menu to the end of the first frame in which a chart has been redrawn. */
  timeNextChart() {
    const figure = /** @type {any} */ (document.querySelector("[data-testid=chart] > div"));
    const chartTime = new Promise((resolve) => {
      /** @param {Event} change */
      const watch = ({ timeStamp }) =>
        figure.once("plotly_afterplot", () =>
          requestAnimationFrame(() => afterThisFrame((time) => resolve(time - timeStamp))),
        );
      window.addEventListener("change", watch, { once: true, capture: true });
    });
    Object.assign(window, { chartTime });
  },

  /** Count the frames that show a new fit before the button is released, and time the last. `refits.stop` ends it. */
  countRefits() {
    const revision = () => document.querySelector("[data-testid=board]")?.getAttribute("data-revision");
    const refits = { whileHeld: 0, releasedAt: 0, lastAt: 0, stop: false };
    let last = revision();
    const look = () => {
      if (revision() !== last) {
        if (!refits.releasedAt) refits.whileHeld++;
        afterThisFrame((time) => (refits.lastAt = time));
      }
      last = revision();
      if (!refits.stop) requestAnimationFrame(look);
    };
    look();
    window.addEventListener("pointerup", ({ timeStamp }) => (refits.releasedAt = timeStamp), { once: true });
    Object.assign(window, { refits });
  },
});
