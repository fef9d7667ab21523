// /play/{game} with no network: deals in this browser, and goes to the table.

import { ApiError } from "../common/api.js";
import { byId, write } from "../table/dom.js";
import { Engine } from "./engine.js";
import { deal } from "./games.js";
import { applyTheme } from "./theme.js";

const query = new URLSearchParams(location.search);

applyTheme();
try {
  const { address } = await deal(Engine.ofPage(), {
    game: decodeURIComponent(location.pathname.split("/").at(-1) ?? ""),
    options: query.getAll("option"),
    seed: query.get("seed")?.trim(),
    winnable: /^(1|true|on|yes)$/i.test(query.get("winnable") ?? ""),
    level: ["easy", "medium", "hard"].find((level) => level === query.get("level")),
    // The site's own forms come by /offline/play.
    from_link: location.pathname.startsWith("/play/"),
  });
  location.replace(address);
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  write(byId("reason"), error.message);
  byId("dealing").hidden = true;
  byId("failure").hidden = false;
}
