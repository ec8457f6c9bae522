// All that a stage needs for decks. It is loaded only once one is wanted.

import { loadStyles } from "../browser/resources.js";
import { openStepPage, showAdding } from "./adding.js";
import { Keeper } from "./keeper.js";
import { Library } from "./library.js";
import { showDecks } from "./list.js";
import { showPrintView } from "./printing.js";

/** @import { Store } from "../keeping/store.js" */

/**
 * What a host that has decks tells the stage.
 * @typedef {object} DeckHosting
 * @property {string} studio The route of the editor's page.
 * @property {Record<string, string>} scenes The name of each page's scene, by route. A deck's starts with a slash.
 * @property {boolean} [onlyPlays] Whether that page lacks the editor.
 */

/**
 * @param {import("../stage.js").Stage} stage
 * @param {{shared: Store, tab: Store}} stores
 * @param {DeckHosting} hosting
 * @param {AbortSignal} signal
 */
export async function startDecks(stage, stores, { studio, scenes, onlyPlays = false }, signal) {
  await Promise.all(["css/decks", "css/print"].map(loadStyles));
  const keeper = new Keeper(stage, new Library(stores), { page: studio, scene: scenes[studio] }, signal);
  const dialogs = {
    add_to_deck: () => showAdding(stage, keeper),
    decks: () => showDecks(stage, keeper, onlyPlays),
    print: (/** @type {import("./printing.js").Printable} */ deck) => showPrintView(stage, deck),
    step_page: () => openStepPage(stage, keeper, scenes),
  };
  return { keeper, dialogs };
}
