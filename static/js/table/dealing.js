// /play/{game}: a GET creates nothing, so the page deals, and then gives way to the table.

import { api } from "../common/api.js";
import { byId } from "./dom.js";

try {
  const { id } = await api("POST", "/api/games", JSON.parse(byId("deal").textContent ?? ""));
  location.replace(`/games/${id}`);
} catch (error) {
  byId("dealing").hidden = true;
  byId("failure").hidden = false;
  byId("reason").textContent = /** @type {Error} */ (error).message;
}
