// Which answers htmx may put into the page. Left to itself it takes any: a proxy's error, or the
// sign-in page of a hotel's network, would erase what the player is looking at.

import { UNREACHABLE } from "../common/api.js";
import { _, language } from "../common/messages.js";
import { notify } from "./notices.js";

const OUT_OF_DATE = _("This page is out of date. Reload it.");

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

document.addEventListener("htmx:config:request", (event) => {
  /** @type {CustomEvent} */ (event).detail.ctx.request.headers["Patience-Language"] = language;
});
document.addEventListener("htmx:after:request", (event) => {
  const objection = objectionTo(/** @type {CustomEvent} */ (event).detail.ctx);
  if (!objection) return;
  event.preventDefault();
  notify(objection);
});
document.addEventListener("htmx:error", () => notify(UNREACHABLE));
