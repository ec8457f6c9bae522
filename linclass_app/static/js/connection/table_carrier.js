// Carries large tables beside a session's messages, so that neither side meets a document whose table it lacks.
// It stands between the session and its transport. linclass_app/engine/tables.py is the other end.

import { bytes } from "../browser/base64.js";
import { inBase64 } from "../controls/files.js";
import { findTable, LargeTable } from "./large_table.js";

/** @import { TableStore } from "../keeping/table_store.js" */
/** @import { Spec, Transport, TransportHandlers } from "../types.js" */

// As in linclass_app/engine/tables.py.
const PIECE_BYTES = 2 ** 19;
const PIECES_AT_ONCE = 4;
const NOT_STORED =
  "This browser has no room for the table, so this scene will be gone after a reload. " +
  "Delete a scene in My scenes, or save this one as a file from Share.";

/** What belongs to one connection, and ends with it. */
class Link {
  /** @type {Spec[]} The engine may ask for these requests again, after their tables. */
  unanswered = [];
  isSendingTables = false;
  /** @type {Spec[]} Answers that wait for the tables that the first one names. */
  held = [];
  /** @type {((reply: Spec) => void)[]} Pieces are answered in order. */
  awaited = [];
}

export class TableCarrier {
  #link = new Link();
  /** @type {LargeTable[]} Those of the engine's scenes and their steps of undo. */
  #inUse = [];
  /** @type {Set<LargeTable>} Those that storage had no room for. Only this tab has them. */
  #unstored = new Set();
  #transport;
  #store;
  #announce;

  /**
   * @param {Transport} transport
   * @param {TableStore | undefined} store
   * @param {(event: "progress" | "notice", words: string) => void} announce
   */
  constructor(transport, store, announce) {
    this.#transport = transport;
    this.#store = store;
    this.#announce = announce;
    store?.deleteUnused();
  }

  /** @param {TransportHandlers} handlers */
  connect(handlers) {
    this.#transport.connect({
      opened: () => {
        this.#link = new Link();
        handlers.opened();
      },
      closed: (forgotten, cause) => {
        this.#link = new Link();
        handlers.closed(forgotten, cause);
      },
      received: (message) => this.#receive(this.#link, message, handlers),
    });
  }

  /** @param {Spec} request */
  send(request) {
    this.#link.unanswered.push(request);
    if (!this.#link.isSendingTables) this.#transport.send(request);
  }

  close() {
    this.#link = new Link();
    this.#transport.close();
  }

  /** @param {string} hash The table is in memory for as long as the caller holds it. */
  find(hash) {
    return findTable(hash, this.#store);
  }

  /** Call when scenes may have been deleted. */
  async tidyStorage() {
    await this.#store?.deleteUnused();
    for (const table of [...this.#unstored]) await this.#keep(table);
  }

  /** @type {(link: Link, message: Spec, handlers: TransportHandlers) => void} */
  #receive(link, message, handlers) {
    if (message.table?.missing) return void this.#sendTables(link, message.table.missing, message.table.request);
    if (message.table) return link.awaited.shift()?.(message.table);
    link.unanswered = link.unanswered.filter(({ request }) => request > message.request);
    if (!link.held.length && !message.changes?.tables) return handlers.received(message);
    if (link.held.push(message) === 1) this.#passOnHeld(link, handlers);
  }

  /** @type {(link: Link, handlers: TransportHandlers) => Promise<void>} */
  async #passOnHeld(link, handlers) {
    while (link.held.length) {
      const [answer] = link.held;
      const [named, before] = [answer.changes?.tables, this.#inUse];
      if (named) await this.#obtain(link, named[0]?.split(" ") ?? [], answer);
      if (link !== this.#link) return;
      link.held.shift();
      handlers.received(answer);
      const isLost = this.#inUse.some((table) => !before.includes(table) && this.#unstored.has(table));
      if (isLost) this.#announce("notice", NOT_STORED);
    }
  }

  /**
   * Have these tables in memory and in storage, before a scene that names one is shown or stored.
   * @type {(link: Link, hashes: string[], answer: Spec) => Promise<void>}
   */
  async #obtain(link, hashes, { excuse }) {
    const store = this.#store;
    const tables = [];
    store?.markInUse([...hashes, ...this.#inUse.map(({ hash }) => hash)]);
    for (const hash of hashes) {
      const found = await findTable(hash, store);
      // An answer with an excuse stands in for an engine that has not started. The next connection brings the table.
      if (!found && excuse) return never();
      const table = found ?? (await this.#fetch(link, hash));
      if (!table) continue;
      tables.push(table);
      if (!found || !(await store?.has(hash))) await this.#keep(table);
    }
    if (link !== this.#link) return;
    this.#inUse = tables;
    store?.markInUse(hashes);
  }

  /** @param {LargeTable} table */
  async #keep(table) {
    if (!this.#store || (await this.#store.write(table.hash, table.data))) this.#unstored.delete(table);
    else this.#unstored.add(table);
  }

  /** @type {(link: Link, hash: string) => Promise<LargeTable | undefined>} Nothing, if the engine has let go of it. */
  async #fetch(link, hash) {
    const first = await this.#call(link, { hash, start: 0 });
    const data = new Uint8Array(first.size);
    let received = 0;
    await this.#inPieces(first.size, "Loading the table", async (start) => {
      const piece = bytes((start ? await this.#call(link, { hash, start }) : first).data);
      data.set(piece, start);
      received += piece.length;
    });
    return received && received === first.size ? new LargeTable(hash, data.buffer) : undefined;
  }

  /** @type {(link: Link, hashes: string[], firstRequest: number) => Promise<void>} The engine explains any that is lost. */
  async #sendTables(link, hashes, firstRequest) {
    link.isSendingTables = true;
    for (const hash of hashes) {
      const table = await findTable(hash, this.#store);
      if (!table) continue;
      const size = table.data.byteLength;
      // They must go in order, so each waits until the one before has been encoded.
      let encoded = Promise.resolve("");
      await this.#inPieces(size, "Opening the table", (start) => {
        encoded = encoded.then(() => inBase64(new Blob([table.data.slice(start, start + PIECE_BYTES)])));
        return encoded.then((data) => this.#call(link, { size, start, data }));
      });
    }
    if (link !== this.#link) return;
    link.isSendingTables = false;
    for (const request of link.unanswered) if (request.request >= firstRequest) this.#transport.send(request);
  }

  /** @type {(size: number, words: string, move: (start: number) => Promise<unknown>) => Promise<void>} */
  async #inPieces(size, words, move) {
    const moving = [];
    for (let start = 0; start < size; start += PIECE_BYTES) {
      this.#announce("progress", `${words}: ${Math.round((100 * start) / size)}%`);
      if (moving.push(move(start)) === PIECES_AT_ONCE) await moving.shift();
    }
    await Promise.all(moving);
  }

  /** @type {(link: Link, piece: Spec) => Promise<Spec>} If the connection ends first, there is no reply. */
  #call(link, piece) {
    if (link !== this.#link) return never();
    return new Promise((resolve) => {
      link.awaited.push(resolve);
      this.#transport.send({ table: piece });
    });
  }
}

/** @returns {Promise<never>} */
function never() {
  return new Promise(() => {});
}
