// /play/{game}: a GET creates nothing, so the page deals, and then gives way to the table.

import { giveWayTo } from "../site/redirect.js";
import { byId, write } from "./dom.js";
import { deal } from "./transport.js";

await giveWayTo(async () => {
  const wanted = JSON.parse(byId("deal").textContent ?? "");
  const { id } = await deal(wanted, (text) => write(byId("dealing"), text));
  return `/games/${id}`;
});
