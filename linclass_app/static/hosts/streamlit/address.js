// Writing the page's address. Streamlit would add a history entry for each write, so it is done here.

const OF_A_LINK = ["scene", "view", "step", "visit", "deck"];

/** Streamlit reads the address again, and runs the page that it names, after Back and Forward. */
function tellStreamlit() {
  window.dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Keep projector mode in the address, and take out a link's scene: a reload must keep the edits made since.
 * @param {boolean} projector
 */
export function tidyAddress(projector) {
  const url = new URL(window.location.href);
  const spent = [...OF_A_LINK, ...(projector ? [] : ["projector"])].filter((name) => url.searchParams.has(name));
  for (const name of spent) url.searchParams.delete(name);
  if (projector) url.searchParams.set("projector", "true");
  if (url.href !== window.location.href) window.history.replaceState(window.history.state, "", url);
  if (spent.length) tellStreamlit();
}

/** @param {string} route */
export function goTo(route) {
  const url = new URL(`./${route}${window.location.search}`, window.location.href);
  if (url.href === window.location.href) return; // a second press, before the page has changed
  window.history.pushState({}, "", url);
  tellStreamlit();
}
