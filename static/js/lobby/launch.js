// The installed app has been opened and no game is waiting, so deal the player's usual one.

import { find } from "../site/dom.js";
import "./deal-form.js";

// Back then leads to the lobby, and deals no more.
history.replaceState(null, "", "/");
find(".banner form[data-deal]", HTMLFormElement).requestSubmit();
