// A browser's tabs, imitated in one page. Each has the app's own session, storage and keeper of decks. The test carries
// their messages and runs their timers, so that a seed always plays out the same way. See tabs.py.

window.startBrowser = async (assets) => {
  const names = ["connection/session", "keeping/storage", "decks/keeper", "decks/library"];
  const modules = await Promise.all(names.map((name) => import(`${assets}js/${name}.js`)));
  const { Session, BrowserStorage, Keeper, Library } = Object.assign({}, ...modules);
  const shared = {};
  const tabs = new Map();
  const timers = new Map();
  const changes = [];
  let lastTimer = 0;
  window.setTimeout = window.requestAnimationFrame = (run) => (timers.set(++lastTimer, run), lastTimer);
  window.clearTimeout = (timer) => timers.delete(timer);

  /** A tab that has closed can write nothing more. */
  function storageOver(items, tab) {
    const change = (key, newValue) => {
      if (tab.isClosed || (items[key] ?? null) === newValue) return;
      if (newValue === null) delete items[key];
      else items[key] = newValue;
      if (items === shared) changes.push({ key, newValue });
    };
    const methods = { getItem: (key) => items[key] ?? null, setItem: change, removeItem: (key) => change(key, null) };
    return new Proxy(items, { get: (_, name) => methods[name] });
  }

  async function promisesKept() {
    for (let i = 0; i < 20; i++) await null;
  }

  const commands = {
    /** With the `own` storage of a tab that was closed, it is a reload. */
    open(id, own) {
      const tab = { own, outbox: [], life: new AbortController() };
      for (const [name, items] of Object.entries({ localStorage: shared, sessionStorage: own }))
        Object.defineProperty(window, name, { value: storageOver(items, tab), configurable: true });
      const transport = {
        connect: (handlers) => (tab.handlers = handlers),
        send: (request) => tab.outbox.push(JSON.stringify(request)),
        close() {},
      };
      tab.storage = new BrowserStorage("");
      tab.session = new Session(transport, tab.storage, tab.life.signal);
      tab.keeper = new Keeper(tab, new Library(tab.storage.stores), { page: "deck", scene: "/deck" }, tab.life.signal);
      tabs.set(id, tab);
    },
    close(id) {
      const tab = tabs.get(id);
      tab.life.abort();
      tab.isClosed = true;
      tabs.delete(id);
      return tab.own;
    },
    show(id, page, scene) {
      const { keeper, session } = tabs.get(id);
      if (scene.startsWith("/")) keeper.watch({ page, scene });
      session.open(page, scene);
    },
    connected: (id) => tabs.get(id).handlers.opened(),
    cut(id) {
      tabs.get(id).outbox.length = 0;
      tabs.get(id).handlers.closed(false);
    },
    requests: (id) => tabs.get(id).outbox.splice(0),
    answer: (id, text) => tabs.get(id).handlers.received(JSON.parse(text)),
    edit(id, edits) {
      const { session } = tabs.get(id);
      for (const edit of edits) session.edit(edit.kind === "add" ? { ...edit, id: session.nextId } : edit);
    },
    openEntry: (id, key) => tabs.get(id).session.openEntry(tabs.get(id).storage.sceneStore.read(key)),
    openDeck(id, key) {
      const { keeper } = tabs.get(id);
      const kept = keeper.library.decks().find((deck) => deck.key === key);
      if (keeper.openDeck?.key !== key) keeper.open("deck.open", kept, kept);
    },
    store: (items) => void Object.assign(shared, items),
    stored: () => shared,
    /** Returns whether there was anything to do. */
    passTime() {
      const [due, heard] = [[...timers.values()], changes.splice(0)];
      timers.clear();
      for (const run of due) run();
      for (const change of heard) window.dispatchEvent(new StorageEvent("storage", change));
      return due.length + heard.length > 0;
    },
  };
  window.command = async ([name, ...given]) => {
    const result = commands[name](...given);
    await promisesKept();
    return result;
  };
};
