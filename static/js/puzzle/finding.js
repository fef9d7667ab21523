// /puzzles/next: a GET creates nothing, so the page asks for a puzzle, and then goes to the table.

import { api } from "../common/api.js";
import { _ } from "../common/messages.js";
import { redirectTo } from "../site/redirect.js";
import { byId, write } from "../table/dom.js";

const wish = JSON.parse(byId("wish").textContent ?? "");
const start = document.getElementById("start");

if (start) {
  // Until now a press would have been lost.
  start.removeAttribute("disabled");
  await new Promise((resolve) => start.addEventListener("click", resolve));
  byId("welcome").hidden = true;
  write(byId("dealing"), _("Finding your first puzzle…"));
}
await redirectTo(async () => {
  const { id } = await api("POST", "/api/puzzles", wish);
  return `/puzzles/${id}${location.search}`;
});
