// Taking what is on screen into a deck, and going from a step back to its page.

import { showDialog, warningLine } from "../overlays/dialog.js";
import { button, make, setDisabled } from "../browser/dom.js";
import { withAllValues } from "../connection/table.js";
import { newId } from "../keeping/scene_store.js";
import { stepsOf, titleOf } from "./library.js";

/** @import { Stage } from "../stage.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { KeptDeck } from "./library.js" */

const LONGEST_TITLE = 80;
// As in linclass_app/limits.py. A scene that is larger would not even fit in a message.
const MOST_DECK_BYTES = 1_000_000;
const TOO_LARGE =
  "This table is too large for a deck, which holds at most 1 MB. " +
  "Open fewer of its rows or columns, or hand it out as a scene file from Share.";

/** @type {(label: string, control: HTMLElement, help: string) => HTMLElement} */
function field(label, control, help) {
  Object.assign(control, { ariaLabel: label, title: help });
  return make("label", { class: "lc-menu-field" }, label, control);
}

/** @param {Keeper} keeper The one that is open in this tab comes first, even where storage is forbidden or full. */
function ownDecks(keeper) {
  const [kept, openDeck] = [keeper.library.decks().filter(({ own }) => own), keeper.openDeck];
  const stored = kept.find(({ key }) => key === openDeck?.key);
  const isAhead = openDeck?.own && (!stored || stored.stamp === keeper.seenStamp(stored.key));
  const open = isAhead ? [/** @type {KeptDeck} */ ({ ...stored, key: openDeck.key, deck: openDeck.deck })] : [];
  return [...open, ...kept.filter(({ key }) => key !== open[0]?.key)];
}

/**
 * @param {Stage} stage
 * @param {Keeper} keeper
 */
export function showAdding(stage, keeper) {
  const { session } = stage;
  const listed = ownDecks(keeper);
  const option = (/** @type {string} */ value, /** @type {string} */ label) => make("option", { value }, label);
  const deck = make("select", {}, ...listed.map((each) => option(each.key, titleOf(each))), option("", "A new deck"));
  const where = make("select");
  const title = make("input", { type: "text", maxlength: LONGEST_TITLE });
  const heading = stage.element.querySelector(".lc-panel h2.lc-heading")?.textContent ?? "";
  const steps = () => listed.filter(({ key }) => key === deck.value).flatMap(stepsOf);

  where.onchange = () =>
    (title.value = steps().find(({ id }) => id === where.value)?.title ?? heading.slice(0, LONGEST_TITLE));
  deck.onchange = (event) => {
    const retakes = steps().map((step, i) => option(step.id, `In place of step ${i + 1}: ${step.title}`));
    where.replaceChildren(option("", `At the end, as step ${retakes.length + 1}`), ...retakes);
    const { key, step } = keeper.retaking ?? {};
    if (key === deck.value && steps().some(({ id }) => id === step)) where.value = step ?? "";
    where.disabled = !retakes.length;
    where.onchange?.(event);
  };
  deck.dispatchEvent(new Event("change"));

  const warning = warningLine();
  const add = button(
    { label: "Add", icon: "add", help: "Take the board, its zoom and its replay's step." },
    async () => {
      setDisabled(add, true);
      await session.settled();
      const into = ownDecks(keeper).find(({ key }) => key === deck.value);
      const scene = session.document && withAllValues(session.document);
      if (JSON.stringify(scene?.points ?? "").length > MOST_DECK_BYTES) {
        setDisabled(add, false);
        return warning.show(TOO_LARGE);
      }
      const step = {
        page: session.page,
        scene,
        vantage: stage.viewStates.current,
        title: title.value,
      };
      const refusal = await keeper.open("deck.add", { ...step, into, over: where.value || null }, into);
      setDisabled(add, false);
      if (refusal) return warning.show(refusal);
      keeper.retaking = null;
      dialog.close();
      const { position, deck: made } = keeper.openDeck ?? {};
      session.announceNews(`This is now step ${position + 1} of “${made.title}”, under Teaching › My deck.`);
    },
  );
  add.classList.add("lc-primary");
  title.onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && add.click());
  const dialog = showDialog(
    stage,
    "Add to deck",
    field("Step's title", title, "You can change it later."),
    field("Deck", deck, "One of those that you have made in this browser."),
    field("Where", where, "A step that is replaced keeps its words and its question."),
    warning.element,
    make("div", { class: "lc-row lc-inline" }, add),
  );
  title.focus();
  title.select();
}

/**
 * Open the editor's step on the page that it came from. The visitor's own scene there stays in My scenes.
 * @param {Stage} stage
 * @param {Keeper} keeper
 * @param {Record<string, string>} scenes By route.
 */
export async function openStepPage(stage, keeper, scenes) {
  const { key, deck, position } = keeper.openDeck ?? {};
  const { id, page, scene: document, vantage: viewState, title } = deck.steps[position];
  const snapshot = { id: newId(), entry: newId(), title: `Step: ${title}`.slice(0, 60), edited: false, document };
  const refusal = await stage.session.editOn({ page, scene: scenes[page] }, { kind: "open", moment: snapshot });
  if (refusal) return stage.session.notify(refusal);
  keeper.retaking = { key, step: id };
  stage.viewStates.expect({ ...viewState, key: snapshot.id }, page);
  stage.navigate?.(page);
}
