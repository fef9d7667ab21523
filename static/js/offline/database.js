// The one place that opens IndexedDB. Pages and the Python worker share it, so it imports nothing.

/** Each store's database and keys. The snapshot is apart, so that it never holds up a move. */
const STORES = {
  games: { database: "patience", keys: { keyPath: "id" } },
  deals: { database: "patience", keys: { autoIncrement: true } },
  "patience-snapshot": { database: "patience-snapshot", keys: {} },
};

/** @type {Map<string, Promise<IDBDatabase>>} */
const connections = new Map();
/** @type {Set<IDBTransaction>} */
const underWay = new Set();

// WebKit puts a page to sleep for Back with its transactions, which then block every other page's.
addEventListener("pagehide", () => {
  for (const transaction of underWay) {
    try {
      transaction.abort();
    } catch {
      // It is committing already.
    }
  }
});

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function open(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const [store, { database, keys }] of Object.entries(STORES)) {
        if (database === name) request.result.createObjectStore(store, keys);
      }
    };
    request.onsuccess = () => {
      // A later release may want to add to it.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}

/**
 * @template T
 * @param {keyof typeof STORES} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => {result: T, failure?: unknown}} work
 * @returns {Promise<T>} once it is on disk
 */
export async function transact(name, mode, work) {
  const { database } = STORES[name];
  const connection = connections.get(database) ?? open(database);
  connections.set(database, connection);
  try {
    const transaction = (await connection).transaction(name, mode, { durability: "strict" });
    const outcome = work(transaction.objectStore(name));
    underWay.add(transaction);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(outcome.failure ?? transaction.error);
    }).finally(() => underWay.delete(transaction));
    return outcome.result;
  } catch (error) {
    // Safari closes the connection of a page that has been in the background.
    connections.delete(database);
    throw error;
  }
}

export const clearSnapshot = () =>
  transact("patience-snapshot", "readwrite", (store) => store.clear());
