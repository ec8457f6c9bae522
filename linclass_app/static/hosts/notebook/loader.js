// What a notebook is given as a board's module. It fetches the stage through the kernel, once for all boards.

const VERSION = "{{version}}";

/**
 * @typedef {object} Model The widget's, as anywidget gives it.
 * @property {(message: object, callbacks?: object) => void} send
 * @property {(event: string, listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 * @property {(event: string, listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} off
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {() => void} save_changes
 * @property {{context?: any}} [widget_manager] In JupyterLab, its `context` is the open notebook's.
 */

/** @type {(model: Model, file: string) => Promise<Blob>} */
function fetchFile(model, file) {
  return new Promise((resolve) => {
    /** @type {Parameters<Model["on"]>[1]} */
    const heard = (message, buffers) => {
      if (message.file !== file) return;
      model.off("msg:custom", heard);
      resolve(new Blob([buffers[0]], { type: file.endsWith(".css") ? "text/css" : "text/javascript" }));
    };
    model.on("msg:custom", heard);
    model.send({ file });
  });
}

/** @param {Blob} file Each module imports the others by name, and is given their addresses instead. */
async function linked(file) {
  const { entry, modules, ...setup } = JSON.parse(await file.text());
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(name: string) => string} */
  const addressOf = (name) => {
    const source = () =>
      modules[name].replace(
        /^(import [^;]*? from )"([^"]+)";/gm,
        (/** @type {string[]} */ ...[, start, other]) => `${start}"${addressOf(other)}";`,
      );
    return (addresses[name] ??= URL.createObjectURL(new Blob([source()], { type: "text/javascript" })));
  };
  return { ...setup, view: await import(addressOf(entry)) };
}

/** @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const life = new AbortController();
  const page = /** @type {any} */ (globalThis);
  const shared = (page[`linclass-${VERSION}`] ??= {});
  // A board whose kernel has gone never answers, so the next one must not wait for it.
  const loading = shared.stage ?? fetchFile(model, "stage").then((file) => (shared.stage ??= linked(file)));
  loading.then((/** @type {any} */ { view, ...setup }) => {
    if (!life.signal.aborted)
      view.show(el, model, setup, (/** @type {string} */ name) => fetchFile(model, name), life.signal);
  });
  return () => life.abort();
}

export default { render };
