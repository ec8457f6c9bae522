// Streamlit sends this file with every run, so it only calls the real module, which start.js has brought.

const HOST = "hosts/streamlit/host.js";

/** @param {import("./host.js").Component} component */
export default function mount(component) {
  import(HOST).then((host) => host.attach(component));
}
