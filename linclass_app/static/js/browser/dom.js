/**
 * Make an element. Strings among the children become text, never HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name One of those in linclass_app/hosts/icons.py. Any other shows nothing. */
export function icon(name) {
  return make("span", { class: "lc-icon", "data-icon": name, "aria-hidden": "true" });
}

/** @param {string} svg Shown as an image, in which no script runs. */
export function drawing(svg) {
  return make("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

/**
 * @param {{label: string, help?: string, icon?: string, iconOnly?: boolean}} options
 * @param {() => void} press
 */
export function button(options, press) {
  const element = make("button", { type: "button", class: "lc-button", "aria-label": options.label });
  element.title = options.help || options.label;
  if (options.icon) element.append(icon(options.icon));
  if (!options.iconOnly) element.append(make("span", { class: "lc-label" }, options.label));
  onPress(element, press);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {() => void} press Not called while the button is disabled.
 */
export function onPress(element, press) {
  element.addEventListener("click", () => element.hasAttribute("aria-disabled") || press());
}

/**
 * The `disabled` attribute would take the keyboard's focus away from the button that was just pressed.
 * @param {HTMLElement} element
 * @param {boolean} disabled
 */
export function setDisabled(element, disabled) {
  setAttribute(element, "aria-disabled", disabled || null);
}

/**
 * @param {HTMLElement} element Is scrolled to within the column or panel that it is in.
 * @param {boolean} movesPage Whether the page may scroll too, as it must on a phone, to show the element's first part.
 */
export function reveal(element, movesPage = false) {
  requestAnimationFrame(() => {
    const list = element.parentElement;
    if (!list) return;
    const [own, room] = [element, list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(own.top - room.top, Math.max(0, own.bottom - room.bottom));
    if (movesPage) element.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * Set an attribute, or remove it for null, touching the page only if that changes something.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {(element: HTMLElement, words: string) => void} It touches the page only if that changes something. */
export function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/**
 * Wrap `render` so that it is skipped while its argument stays the same.
 * @template T
 * @param {(value: T) => void} render
 * @returns {(value: T) => void}
 */
export function whenChanged(render) {
  let last = "";
  return (value) => {
    const now = JSON.stringify(value);
    if (now !== last) render(value);
    last = now;
  };
}
