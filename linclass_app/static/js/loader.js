// Streamlit sends this file with every run, so it only fetches the real modules, which the browser caches.

/** @param {import("./types.js").Component} component */
export default function mount(component) {
  const entry = new URL(`${component.data.assets}js/stage.js`, window.location.href);
  import(entry.href).then((stage) => stage.attach(component));
}
