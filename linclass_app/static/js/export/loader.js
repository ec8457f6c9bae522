// Streamlit sends this file with the Share dialog. It fetches the real modules, which share the stage's.

/** @param {{data: {assets: string, subject: string}, parentElement: HTMLElement}} component */
export default function mount({ data, parentElement }) {
  const entry = new URL(`${data.assets}js/export/buttons.js`, window.location.href);
  import(entry.href).then((buttons) => buttons.attach(parentElement, data.subject));
}
