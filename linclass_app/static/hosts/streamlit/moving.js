// Moving the stage to another place on the page, so that the visitor notices nothing.

/**
 * @param {HTMLElement & {moveBefore?: (node: Node, child: null) => void}} parent
 * @param {HTMLElement} element
 */
export function moveTo(parent, element) {
  const scrolled = [...element.querySelectorAll("*")].filter((part) => part.scrollTop > 0);
  const positions = scrolled.map((part) => part.scrollTop);
  if (parent.moveBefore && parent.isConnected && element.isConnected) parent.moveBefore(element, null);
  else appendAndRestore(parent, element);
  scrolled.forEach((part, index) => (part.scrollTop = positions[index]));
}

/**
 * An element that is appended loses the focus, and its open dialogs no longer lie over the page.
 * @param {HTMLElement} parent
 * @param {HTMLElement} element
 */
function appendAndRestore(parent, element) {
  const focused = document.activeElement;
  parent.append(element);
  if (!element.isConnected) return;
  for (const dialog of element.querySelectorAll("dialog")) {
    dialog.removeAttribute("open");
    dialog.showModal();
  }
  if (focused instanceof HTMLElement && element.contains(focused)) focused.focus({ preventScroll: true });
}
