// @ts-nocheck The checks know the browser's names, and this runs under Node.js.
// `linclass build` runs this on the folder that it has laid out. See linclass_app/hosts/worker/rehearsal.py.

/* global process */
import { pathToFileURL } from "node:url";

const [work] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${work}/pyodide/pyodide.mjs`));
  const python = await loadPyodide({
    env: { LINCLASS_DECKS: "/work/app/decks", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
  });
  python.mountNodeFS("/work", work);
  python.runPython(`
import lzma, sys  # the worker unpacks with lzma, which is thus compiled too
sys.path += ["/work/libraries", "/work/app", "/work/dialogs"]
from linclass_app.hosts.worker.start import prepare, start
prepare()
start(print, bool)
from linclass_app.hosts.worker.rehearsal import rehearse
rehearse("/work")
`);
} catch (error) {
  // Of a traceback, only the place in a page and the error itself are of use to a teacher.
  const places = [...error.message.matchAll(/File "\/work\/app\/(pages\/[^"]+)", (line \d+)/g)];
  const reason = error.message.match(/^\w[\w.]*(Error|Exception|Refused)\b.*/gm)?.at(-1) ?? error.message;
  console.error([places.at(-1)?.slice(1).join(", "), reason].filter(Boolean).join(": "));
  process.exitCode = 1;
}
