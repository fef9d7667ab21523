// /play/{game}: a GET creates nothing, so the page deals, and then goes to the table.

import { redirectTo } from "../site/redirect.js";
import { byId, write } from "./dom.js";
import { deal } from "./transport.js";

await redirectTo(async () => {
  const wanted = JSON.parse(byId("deal").textContent ?? "");
  const { id } = await deal(wanted, (text) => write(byId("dealing"), text));
  return `/games/${id}`;
});
