// Finding elements and hearing from them, in pages whose content htmx may replace at any time.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page lacks ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function findAll(selector, kind, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((one) => (one instanceof kind ? one : []));
}

/**
 * Hears an event at or inside any element that matches, now or later.
 * @template {Element} T
 * @param {string} type
 * @param {string} selector
 * @param {new () => T} kind
 * @param {(element: T, event: any) => void} handle
 */
export function on(type, selector, kind, handle) {
  /** @param {Event} event */
  function hear(event) {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof kind) handle(element, event);
  }
  // Captured, as some events (a dialog's `close`) do not bubble.
  document.addEventListener(type, hear, true);
}

/**
 * Runs now, and again whenever content was replaced.
 * @param {() => void} dress
 */
export function onContent(dress) {
  dress();
  document.addEventListener("htmx:after:settle", dress);
}

/**
 * Shows the server's present version of a part of this page.
 * @param {string} [selector]
 * @param {"outerHTML" | "outerMorph"} [style] a morph keeps the nodes, and so focus and motion
 * @returns {Promise<boolean>} false if the page has stayed as it was
 */
export async function refresh(selector = "#main", style = "outerHTML") {
  let isShown = false;
  const note = () => (isShown = true);
  document.addEventListener("htmx:after:settle", note);
  await /** @type {any} */ (window).htmx.ajax("GET", location.pathname + location.search, {
    target: selector,
    select: selector,
    selectOOB: "#who",
    swap: `${style} settle:0`,
  });
  document.removeEventListener("htmx:after:settle", note);
  return isShown;
}
