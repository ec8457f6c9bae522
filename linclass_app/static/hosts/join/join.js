// The page at which students join. It asks for the code, and then shows the room, or the student's own copy of it.

import { button, make } from "../../js/browser/dom.js";
import { Store } from "../../js/keeping/store.js";
import { Phone } from "./phone.js";

const CODE = /^[0-9a-f]{2}[0-9a-z]{6}$/;

/** @param {string} typed As it was read from across a room. */
const tidied = (typed) => typed.toLowerCase().replace(/[\s-]/g, "").replaceAll("o", "0").replace(/[il]/g, "1");

const field = make("input", { id: "code", autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
const reason = make("p", { role: "alert" });
const join = Object.assign(
  button({ label: "Join", help: "No name or account is needed." }, () => {}),
  { type: "submit" },
);
const label = make("label", { for: "code" }, "The room's code, from the screen");
const form = make("form", {}, make("h1", {}, "Join a room"), label, field, join, reason);
const entrance = make("main", { hidden: "" }, form);
document.body.append(entrance);

/** @type {Phone | null} */
let phone = null;

/** @param {string} why */
function ask(why) {
  phone?.dispose();
  phone = null;
  entrance.hidden = false;
  reason.textContent = why;
  field.focus();
}

/** @param {string} typed */
function enter(typed) {
  const code = tidied(typed);
  field.value = typed;
  if (!CODE.test(code)) return ask("A code has eight letters and digits, such as 3FKR TMXD.");
  // So that a reload, or a phone that has slept, comes back to the room.
  history.replaceState(null, "", `?room=${code}`);
  entrance.hidden = true;
  const app = new URL(".", location.href);
  phone = new Phone(app, code, new Store("localStorage", `linclass:${app.pathname}:`), ask);
}

form.onsubmit = (/** @type {Event} */ event) => {
  event.preventDefault();
  enter(field.value);
};
const linked = new URLSearchParams(location.search).get("room");
if (linked) enter(linked.slice(0, 20));
else ask("");
