// Which answers htmx may put into the page. Left to itself it takes any: a proxy's error, or the
// sign-in page of a hotel's network, would erase what the player is looking at.

import { notify } from "./notices.js";

const UNREACHABLE = "The server cannot be reached. Check your connection.";
const OUT_OF_DATE = "This page is out of date. Reload it.";

/**
 * @param {{text: string, select?: string, response: {status: number}}} answer
 * @returns {string | undefined} why it must not be shown
 */
function objectionTo({ text, select = "#main", response: { status } }) {
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("body.site > #main[hx-history-elt]")) return UNREACHABLE;
  const willPass = status === 429 || status >= 500;
  if (!willPass && page.querySelector(select)) return undefined;
  return (status >= 400 && page.querySelector(".empty > p")?.textContent) || OUT_OF_DATE;
}

document.addEventListener("htmx:after:request", (event) => {
  const objection = objectionTo(/** @type {CustomEvent} */ (event).detail.ctx);
  if (!objection) return;
  event.preventDefault();
  notify(objection);
});
document.addEventListener("htmx:error", () => notify(UNREACHABLE));
