// The stage: one element that is handed from mount to mount, and shows the pictures that the server sends.

import { Group } from "./blocks/group.js";
import { VIEWS } from "./blocks/views.js";
import { make } from "./dom.js";
import { typesetterReady } from "./markup.js";
import { session } from "./session.js";
import { theme } from "./theme.js";

/** @import { Component, Spec } from "./types.js" */

const NOTICE_MS = 7000;
const OFFLINE_GRACE_MS = 800;
// The server reports progress four times a second.
const PATIENT_REPORTS = 8;

const banner = make("div", { class: "lc-banner", role: "status" });
const stage = make("div", { class: "lc-stage", "data-testid": "stage" }, banner);
const host = make("div", { class: "lc-host" }, stage);
const ready = Promise.all([typesetterReady, ...["stage", "blocks", "replay"].map(loadStyles)]);
const messages = { notice: "", status: "" };
const timers = { notice: 0, offline: 0 };
/** @type {Component} */
let component;
/** @type {Group | null} */
let root = null;
let askedForEpoch = -1;
let busyReports = 0;

/**
 * Streamlit calls this after every run, and on every remount.
 * @param {Component} mounted
 */
export async function attach(mounted) {
  await ready;
  if (!mounted.parentElement.isConnected) return;
  if (mounted.data.page !== component?.data.page) clear();
  if (mounted.data.token !== component?.data.token) askedForEpoch = -1;
  component = mounted;
  if (host.parentElement !== mounted.parentElement) mounted.parentElement.append(host);
  pageWatcher.disconnect();
  for (const element of document.querySelectorAll(".stApp")) pageWatcher.observe(element, { attributes: true });
  fitToPage();
  session.join(mounted.data);
}

/** @param {string} name */
function loadStyles(name) {
  const link = make("link", { rel: "stylesheet", href: new URL(`../css/${name}.css`, import.meta.url).href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

function clear() {
  root?.dispose();
  root?.element.remove();
  root = null;
}

/** Follow the theme, and fill the window from wherever the stage starts. */
function fitToPage() {
  if (!stage.isConnected) return;
  theme.follow(stage, component.data);
  const scrolled = stage.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  stage.style.setProperty("--lc-top", `${Math.round(stage.getBoundingClientRect().top + scrolled)}px`);
}

const pageWatcher = new MutationObserver(fitToPage);
window.addEventListener("resize", fitToPage);

/** @param {Partial<typeof messages>} change */
function say(change) {
  Object.assign(messages, change);
  const words = messages.notice || messages.status;
  if (banner.textContent !== words) banner.textContent = words;
  banner.classList.toggle("lc-warning", Boolean(messages.notice));
}

/** @type {(type: string, listener: (detail: any) => void) => void} */
const on = (type, listener) =>
  session.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));

/** @param {Spec} picture */
function show(picture) {
  if (!root) stage.append((root = new Group(VIEWS)).element);
  root.update({ layout: "column", style: "root", children: [picture] });
}

/** While a page's first picture is slow in coming, its points can be seen and edited all the same. */
function showPointsAlone() {
  if (root || !session.document) return;
  const { frame, axes, equal_axes: equal } = session.document;
  const words = { name: "board", title: "", description: "The points, while they are being fitted." };
  const board = { type: "plot", ...words, frame, axes, equal, marks: [], editable: true, unfitted: true, grow: 1 };
  show({ type: "group", layout: "column", style: "", children: [{ type: "toolbar", compact: false }, board] });
}

on("picture", show);

on("state", (busy) => {
  clearTimeout(timers.offline);
  timers.offline = 0;
  busyReports = busy ? busyReports + 1 : 0;
  if (busyReports > PATIENT_REPORTS) showPointsAlone();
  say({ status: busy ? `${busy}…` : "" });
  // An undo or a restored scene has changed what Streamlit's controls should show.
  const epoch = session.controlsEpoch;
  if (epoch > component.data.controlsEpoch && epoch !== askedForEpoch && stage.isConnected) {
    askedForEpoch = epoch;
    component.setStateValue("refresh", Date.now());
  }
});

on("notice", (notice) => {
  clearTimeout(timers.notice);
  timers.notice = setTimeout(() => say({ notice: "" }), NOTICE_MS);
  say({ notice });
});

on("offline", (forgotten) => {
  // Streamlit reconnects to a restarted server without running the page, and only a run brings a new token.
  if (forgotten && stage.isConnected) component.setStateValue("refresh", Date.now());
  timers.offline ||= setTimeout(() => say({ status: "Reconnecting… Your edits are kept." }), OFFLINE_GRACE_MS);
});
