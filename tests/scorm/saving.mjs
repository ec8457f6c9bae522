// Submits a deck for marks to a platform that fails once, and prints what it has stored and what the student was told.

import { Platform } from "../../linclass_app/static/hosts/scorm/platform.js";
import { PlatformStorage } from "../../linclass_app/static/hosts/scorm/storage.js";

const { report, failing } = JSON.parse(process.argv[2]);
const [values, posted, stored, told] = [{}, {}, {}, []];
let [isOpen, down, retry] = [true, "", undefined];

// Like Moodle, it posts only what has changed since its last post, whether or not that one arrived.
function post(call) {
  const changes = Object.entries(values).filter(([name, value]) => posted[name] !== value);
  Object.assign(posted, values);
  if (call !== down) Object.assign(stored, Object.fromEntries(changes));
  return call !== down;
}

const api = {
  LMSInitialize: () => true,
  LMSGetValue: (name) => values[name] ?? "",
  LMSSetValue(name, value) {
    if (isOpen) values[name] = value;
    return isOpen;
  },
  LMSCommit: () => isOpen && post("LMSCommit"),
  LMSFinish() {
    isOpen = false;
    return post("LMSFinish");
  },
  LMSGetLastError: () => "0",
};
const status = {
  tell: (words) => told.push(words),
  warn(words, again) {
    told.push(words);
    retry = again;
  },
};

const storage = new PlatformStorage(new Platform(api, true), async () => report, status, true);
down = failing;
storage.save("", { document: { papers: { sheets: ["submitted"] } } });
await new Promise(setImmediate);
await retry?.();
down = "";
await retry?.();
process.stdout.write(JSON.stringify({ stored, told, isBehind: storage.isBehind }), () => process.exit());
