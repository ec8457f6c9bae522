// The My decks dialog.

import { fileButton, sendFiles } from "../controls/files.js";
import { showDialog, warningLine } from "../overlays/dialog.js";
import { button, make } from "../browser/dom.js";
import { newId } from "../keeping/scene_store.js";
import { copyTitle, DECK, stepsOf, titleOf } from "./library.js";

/** @import { Stage } from "../stage.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { KeptDeck } from "./library.js" */

const KEPT =
  "They are kept in this browser alone, which may clear them: Safari does after a week without a visit. " +
  "To be sure of one, save it as a file from Share.";
const FORBIDDEN = "This browser lets the page store nothing. To keep a deck, save it as a file from Share.";
// As in linclass_app/course/decks/reader.py: in base64 it must fit in one message.
const LARGEST_FILE = 1_400_000;
const PURPOSES = new Map([
  ["marks", "for marks, the teacher's copy"],
  ["questions", "for marks"],
  ["answers", "the released answers"],
]);

/**
 * @param {Stage} stage
 * @param {Keeper} keeper
 * @param {boolean} onlyPlays
 */
export function showDecks(stage, keeper, onlyPlays) {
  const { library } = keeper;
  const warning = warningLine();
  /** @param {Promise<string>} opening */
  const closeAfter = async (opening) => {
    const refusal = await opening;
    if (refusal) warning.show(refusal);
    else dialog.close();
  };

  /** @param {KeptDeck} listed */
  function row(listed) {
    /** Another tab may have changed it since it was listed. */
    const fresh = () => /** @type {KeptDeck} */ ({ ...listed, ...library.read(DECK + listed.key) });
    /** @param {boolean} edit */
    const open = (edit) => closeAfter(keeper.open("deck.open", { ...fresh(), edit }, fresh()));
    const isOpen = keeper.openDeck?.key === listed.key;
    const element = make("li", { "aria-label": titleOf(listed), "aria-current": String(isOpen) });
    const opener = make("button", { type: "button", class: "lc-open-scene", "aria-label": `Open ${titleOf(listed)}` });
    opener.append(make("span", {}, make("strong", {}, titleOf(listed)), make("small", {}, details(listed))));
    opener.onclick = () => (isOpen ? dialog.close() : open(false));

    const remove = async () => {
      const entry = fresh();
      if (keeper.openDeck?.key === entry.key) await keeper.open("deck.close");
      library.remove(entry.key);
      // The row stays until the dialog closes, so that one slip destroys nothing.
      const back = button({ label: "Bring it back", icon: "undo" }, () => {
        if (library.write(DECK + entry.key, { deck: entry.deck, own: entry.own })) element.replaceWith(row(entry));
        else warning.show("This browser's storage is full.");
      });
      element.replaceChildren(make("span", { class: "lc-deleted" }, `Deleted “${titleOf(entry)}”.`), back);
      back.focus();
    };
    const copy = () => {
      const deck = { ...fresh().deck, title: copyTitle(titleOf(listed)) };
      closeAfter(keeper.open("deck.open", { key: newId(), deck, own: true, copy: true }));
    };
    const editing = listed.own
      ? button({ label: "Copy", icon: "content_copy", help: "Start another deck from this one." }, copy)
      : button({ label: "Edit", icon: "edit", help: "For its teacher: edit it, or grade it." }, () => open(true));
    element.append(
      opener,
      onlyPlays || listed.deck?.purpose === "questions" ? "" : editing,
      button({ label: "Delete", icon: "delete", iconOnly: true }, remove),
    );
    return element;
  }

  const actions = make(
    "div",
    { class: "lc-row lc-inline" },
    onlyPlays
      ? ""
      : button({ label: "New deck", icon: "add", help: "Start an empty deck." }, () =>
          closeAfter(keeper.open("deck.new")),
        ),
    fileButton({ label: "Open a deck file", help: "Play a deck that you saved or were given." }, (files) =>
      closeAfter(
        sendFiles((name, value) => keeper.open(name, value), { name: "deck.file", largest: LARGEST_FILE }, files),
      ),
    ),
  );
  const about = make("p", { class: "lc-text lc-hint" }, library.isForbidden ? FORBIDDEN : KEPT);
  const dialog = showDialog(
    stage,
    "My decks",
    about,
    actions,
    warning.element,
    make("ul", {}, ...library.decks().map(row)),
  );
}

/** @param {KeptDeck} entry */
function details(entry) {
  const { length } = stepsOf(entry);
  const time = new Date(entry.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const origin = entry.own ? "yours" : "from a link or a file";
  const parts = [`${length} step${length === 1 ? "" : "s"}`, PURPOSES.get(entry.deck?.purpose), origin, time];
  return parts.filter(Boolean).join(" · ");
}
