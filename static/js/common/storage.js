// The browser's storage, which may be full or switched off. The open page works without it.

/** Only a browser that has asked for offline play has this. */
export const OFFLINE_KEY = "patience:offline";

/**
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object | undefined} value none forgets it
 */
export function remember(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // It lasts as long as the page.
  }
}

/** @param {string} prefix */
export function keysWith(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
