// The headings of the table of points.

import { listing } from "../blocks/text.js";
import { icon, make, setAttribute } from "../browser/dom.js";

/** @typedef {{name: string, help?: string, removable?: number}} Heading `removable` is a column of the scene. */

export class HeadRow {
  element = make("div", { role: "row" });
  /** @type {(headings: Heading[]) => void} */
  show;

  /** @param {(column: number) => void} remove */
  constructor(remove) {
    this.show = listing(this.element, () => createHeading(remove));
  }
}

/** @param {(column: number) => void} remove */
function createHeading(remove) {
  const words = make("span");
  const cross = make("button", { type: "button" }, icon("delete"));
  const element = make("div", { role: "columnheader" }, words);
  /** @param {Heading} heading */
  const show = ({ name, help = name, removable }) => {
    if (words.textContent !== name) words.textContent = name;
    setAttribute(element, "title", help);
    setAttribute(element, "aria-label", name);
    if (removable === undefined) return cross.remove();
    if (!cross.isConnected) element.append(cross);
    cross.title = cross.ariaLabel = `Remove the column ${name}`;
    // The second press of a double click would remove the next column too.
    cross.onclick = ({ detail }) => detail <= 1 && remove(removable);
  };
  return { element, show };
}
