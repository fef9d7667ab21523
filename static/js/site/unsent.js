// Sends what this browser still owes the server: moves and settings from a time without network.

import { SettingsOutbox, showLook } from "../common/preferences.js";
import { sendLeftovers } from "../table/leftovers.js";
import { refresh } from "./dom.js";
import { notify } from "./notices.js";

const LISTS_OF_GAMES = ["/", "/daily", "/history"];

// The page with the settings has an outbox of its own.
const hasOwn = document.getElementById("settings-form") !== null;
const settings = hasOwn ? undefined : new SettingsOutbox(() => {});

export async function sendUnsent() {
  showLook(settings?.unsent ?? {});
  void settings?.send();
  const hasSent = await sendLeftovers(notify);
  if (hasSent && LISTS_OF_GAMES.includes(location.pathname)) await refresh("#main", "outerMorph");
}
