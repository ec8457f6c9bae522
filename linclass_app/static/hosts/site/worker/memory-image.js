// A copy of Python's memory with the app imported, from which a later visit starts without importing anything.
//
// Pyodide saves and restores the memory itself, but not NumPy's compiled libraries. The memory points into their data
// and into the table of functions, so each library must be linked again at the same place in both. That takes
// Emscripten's internals, of the pinned Pyodide. Every place is checked, and an image that does not fit is not used.

import { readStored, store } from "./store.js";

/**
 * @typedef {{path: string, handle: number, memoryBase: number, tableBase: number}} Library
 * @typedef {{browser: string, memorySize: number, tableSize: number, checksum: number, libraries: Library[]}} Layout
 * @typedef {{bytes: Uint8Array<ArrayBuffer>, about: Layout}} MemoryImage
 */

const IMAGE = "memory-image";
// Bytes from the start of Emscripten's `struct dso`, to which a library's handle points.
const [MEMORY_BASE_OFFSET, TABLE_BASE_OFFSET] = [12, 20];

/** @param {any} python It must not hold any JavaScript object yet, nor anything of the visitor's. */
export function storeImage(python) {
  try {
    store(IMAGE, python.makeMemorySnapshot(), layoutOf(python._module));
  } catch (error) {
    console.warn("Python's memory could not be copied.", error);
  }
}

/** @returns {Promise<MemoryImage | null>} */
export async function readImage() {
  const image = await readStored(IMAGE);
  // Python chooses some of its code by what the browser can do.
  return image?.about.browser === navigator.userAgent ? image : null;
}

/**
 * @param {any} module Emscripten's, before it has run. It must have the libraries' files.
 * @param {Layout} layout
 */
export function linkLibraries(module, { memorySize, libraries }) {
  module.growMemory(memorySize);
  // Until the module runs, `getMemory` only moves a pointer, and a library's data goes where that points.
  const heapStart = module.getMemory(0);
  /** @param {number} address */
  const moveTo = (address) => module.getMemory(address - module.getMemory(0));
  for (const { path, handle, memoryBase, tableBase } of libraries) {
    const flags = { global: false, nodelete: true };
    // Importing ctypes takes a slot and frees it again, and the next library fills it.
    while (module.wasmTable.length < tableBase) module.freeTableIndexes.push(module.wasmTable.grow(1));
    moveTo(memoryBase);
    module.preloadedWasm[path] = module.loadWebAssemblyModule(module.FS.readFile(path), flags, path, {}, handle);
    module.loadDynamicLibrary(path, flags, {}, handle);
  }
  moveTo(heapStart);
}

/** @type {(module: any, layout: Layout) => void} Call it before the image replaces the memory. */
export function checkLayout(module, layout) {
  if (JSON.stringify(layoutOf(module)) !== JSON.stringify(layout))
    throw new Error("The libraries are not where the memory image expects them.");
}

/** @type {(module: any) => Layout} */
function layoutOf(module) {
  const { loadedLibsByName, loadedLibsByHandle } = module.LDSO;
  const handles = Object.keys(loadedLibsByHandle).map(Number);
  // In the order of loading, which decides their places in the table.
  const paths = Object.keys(loadedLibsByName).filter((path) => path !== "__main__");
  const libraries = paths.map((path) => {
    const handle = handles.find((each) => loadedLibsByHandle[each].name === path) ?? 0;
    const memoryBase = module.getValue(handle + MEMORY_BASE_OFFSET, "*");
    const tableBase = module.getValue(handle + TABLE_BASE_OFFSET, "*");
    return { path, handle, memoryBase, tableBase };
  });
  const [memorySize, tableSize] = [module.HEAP8.length, module.wasmTable.length];
  const checksum = checksumOf(module.wasmTable, libraries[0].tableBase);
  return { browser: navigator.userAgent, memorySize, tableSize, checksum, libraries };
}

/** @type {(table: WebAssembly.Table, from: number) => number} A function's name is its number in its library. */
function checksumOf(table, from) {
  let sum = 0;
  for (let slot = from; slot < table.length; slot++)
    sum = (Math.imul(sum, 31) + Number(table.get(slot)?.name ?? -1)) | 0;
  return sum;
}
