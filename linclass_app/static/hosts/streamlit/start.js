// Streamlit's page holds this. It brings all the stage's modules in one request, shows the stage, and starts Streamlit.

(async () => {
  /** @param {string} id */
  const addressOf = (id) => /** @type {HTMLLinkElement} */ (document.getElementById(id)).href;

  /** A module that is fetched on demand imports the others by their addresses, so each is listed under that too. */
  async function mapModules() {
    const bundle = addressOf("lc-modules");
    const response = await fetch(bundle);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    /** @type {Record<string, string>} */
    const imports = {};
    for (const [name, source] of Object.entries(await response.json())) {
      const { href } = new URL(name, bundle);
      const module = new Blob([source, `//# sourceURL=${href}`], { type: "text/javascript" });
      imports[name] = imports[href] = URL.createObjectURL(module);
    }
    const map = Object.assign(document.createElement("script"), { type: "importmap" });
    map.text = JSON.stringify({ imports });
    document.head.append(map);
  }

  const HOST = "hosts/streamlit/host.js";
  try {
    await mapModules();
    const host = await import(HOST);
    await host.start();
    await import(addressOf("lc-streamlit"));
  } catch (error) {
    const words = "LinClass could not be loaded. Reload the page to try again.";
    document.body.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: words }));
    throw error;
  }
})();
