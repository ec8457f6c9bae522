// A list of images under a caption.

import { styleClasses } from "../blocks/group.js";
import { listing } from "../blocks/text.js";
import { bytes } from "../browser/base64.js";
import { make, setAttribute } from "../browser/dom.js";
import { showing } from "../text/markup.js";
import { View } from "../view.js";
import { createTile } from "./tile.js";

/** @import { Spec } from "../types.js" */
/** @import { Tile } from "./tile.js" */

export class Images extends View {
  #caption = make("p", { class: "lc-text lc-hint" });
  #tiles = make("div", { class: "lc-tiles" });
  element = make("div", { "data-testid": "images" }, this.#caption, this.#tiles);
  #showCaption = showing(this.stage, this.#caption);
  #showTiles = listing(this.#tiles, () => createTile(this.stage));

  /** @param {Spec} spec */
  update({ tiles, shape, caption, style }) {
    /** @type {(tile: any) => Tile} */
    const unpacked = (tile) => ({ ...tile, shape, shades: new Int8Array(bytes(tile.shades).buffer) });
    this.show(tiles.map(unpacked), caption, style);
  }

  /** @type {(tiles: Tile[], caption: string, style: string) => void} */
  show(tiles, caption, style) {
    setAttribute(this.element, "class", styleClasses(`images ${style}`));
    this.#showCaption(caption);
    this.#showTiles(tiles);
  }
}
