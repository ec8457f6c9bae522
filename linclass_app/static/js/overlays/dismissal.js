// A press outside an open menu, tooltip or dialog closes it, and does nothing else.

/**
 * Something that lies over the page.
 * @typedef {object} Overlay
 * @property {() => boolean} isOpen
 * @property {(path: EventTarget[]) => boolean} contains Whether a press with this composed path is meant for it.
 * @property {() => void} close
 */

// All that a browser sends after a pointerdown. A finger's click goes to whatever is beneath it by then.
const REST_OF_PRESS = ["touchstart", "mousedown", "pointerup", "touchend", "mouseup", "click", "auxclick"];

/** @type {Set<Overlay>} The later lie over the earlier. All stages of a page share them, as they share the pointer. */
const overlays = new Set();
// The second press of a double click comes within this time, and this many pixels.
const [DOUBLE_CLICK_MS, DOUBLE_CLICK_PIXELS] = [500, 8];
let isDismissing = false;
/** @type {PointerEvent | null} The last press that closed something. */
let closing = null;

/**
 * @param {Overlay} overlay
 * @param {AbortSignal} [signal] Says that the overlay is gone for good.
 */
export function closeOnPressOutside(overlay, signal) {
  overlays.add(overlay);
  signal?.addEventListener("abort", () => overlays.delete(overlay));
  // The window hears an event before any element does. Adding the same listener again has no effect.
  window.addEventListener("pointerdown", pressed, { capture: true });
  for (const type of REST_OF_PRESS) window.addEventListener(type, continued, { capture: true, passive: false });
}

/** @param {HTMLDialogElement} dialog One that is being shown. Its child fills it, so only its backdrop is pressed. */
export function closeOnBackdrop(dialog) {
  const life = new AbortController();
  dialog.addEventListener("close", () => life.abort());
  closeOnPressOutside(
    { isOpen: () => dialog.open, contains: ([target]) => target !== dialog, close: () => dialog.close() },
    life.signal,
  );
}

/**
 * The browser's own overlays count too: the list of a select, and a phone's keyboard.
 * @param {HTMLElement} stage Its element.
 * @param {AbortSignal} signal
 */
export function guardControls(stage, signal) {
  for (const type of ["mousedown", "keydown"]) stage.addEventListener(type, watchSelect);
  if (!matchMedia("(pointer: coarse)").matches) return;
  /** @type {() => HTMLElement | null} */
  const typedIn = () => stage.querySelector(':is([type="text"], textarea):focus');
  closeOnPressOutside(
    {
      isOpen: () => typedIn() !== null,
      // A button or another box is pressed for its own sake. A plot is tapped to put the keyboard away.
      contains: ([target]) => !(target instanceof Element && target.matches(".lc-area")),
      close: () => typedIn()?.blur(),
    },
    signal,
  );
}

/**
 * Chromium closes a select's list, and then gives the page the press. So the list counts as open until the next frame.
 * @param {Event} event A press or a key, which may have opened one.
 */
async function watchSelect({ target }) {
  if (!(target instanceof HTMLSelectElement) || !CSS.supports("selector(:open)")) return;
  const nextFrame = () => new Promise(requestAnimationFrame);
  await nextFrame();
  const life = new AbortController();
  closeOnPressOutside(
    { isOpen: () => true, contains: (path) => path.includes(target), close: () => target.blur() },
    life.signal,
  );
  while (target.matches(":open")) await nextFrame();
  life.abort();
}

/** @param {PointerEvent} event */
function pressed(event) {
  // A second finger belongs to the gesture of the first.
  if (event.isPrimary) {
    const top = [...overlays].findLast((overlay) => overlay.isOpen());
    isDismissing = top !== undefined && !top.contains(event.composedPath());
    if (isDismissing) {
      closing = event;
      top?.close();
    } else {
      isDismissing = repeatsClosing(event);
      closing = null;
    }
  }
  if (isDismissing) event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function repeatsClosing({ timeStamp, clientX, clientY }) {
  if (!closing || timeStamp - closing.timeStamp > DOUBLE_CLICK_MS) return false;
  return Math.hypot(clientX - closing.clientX, clientY - closing.clientY) <= DOUBLE_CLICK_PIXELS;
}

/** @param {Event} event */
function continued(event) {
  const isClick = event instanceof MouseEvent && event.type === "click";
  // A click made by a key or by a script has a count of 0, and is no part of a press.
  if (!isDismissing || (isClick && event.detail === 0)) return;
  event.stopImmediatePropagation();
  if (event.cancelable) event.preventDefault();
  if (isClick) isDismissing = false;
}
