// Runs app/offline/engine.py in Pyodide. Only this worker's policy allows WebAssembly.

import { clearSnapshot, transact } from "../database.js";

/** @type {{runtime: string, bundle: string, snapshot: string}} filled in by the server */
const { runtime, bundle, snapshot } = JSON.parse("__SETUP__");
const FIRST_START = `
import json, sys, zipfile
sys.path.append("/patience.zip")
from app.offline.engine import Engine
answer = Engine(json.loads(zipfile.Path("/patience.zip", "language.json").read_bytes())).answer
`;

/** Starting Python and importing the rules takes seconds. Loading the memory that it left does not. */
async function start() {
  const sources = fetch(bundle).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, memory] = await Promise.all([import(`${runtime}pyodide.mjs`), recall()]);
  const how = memory ? { _loadSnapshot: memory } : { _makeSnapshot: true };
  const pyodide = await loadPyodide({ indexURL: runtime, ...how }).catch(async (/** @type {Error} */ error) => {
    await clearSnapshot();
    throw error;
  });
  pyodide.FS.writeFile("/patience.zip", new Uint8Array(await sources));
  if (!memory) {
    pyodide.runPython(FIRST_START);
    await remember(pyodide.makeMemorySnapshot());
  }
  return /** @type {(request: string) => string} */ (pyodide.globals.get("answer"));
}

// In IndexedDB, since WebKit loses what a worker puts into a cache. Should that fail, the next
// start is merely slow.

/** @returns {Promise<Uint8Array | undefined>} */
const recall = () =>
  transact("patience-snapshot", "readonly", (store) => store.get(snapshot)).catch(() => undefined);

/** @param {Uint8Array} memory */
const remember = (memory) =>
  transact("patience-snapshot", "readwrite", (store) => {
    store.clear();
    return store.put(memory, snapshot);
  }).catch(() => {});

const started = start();

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    port.postMessage({ answer: (await started)(data) });
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
});
