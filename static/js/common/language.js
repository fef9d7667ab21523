// The choice of language, at the foot of a page or in a table's settings.

import { api, ApiError } from "./api.js";
import { OFFLINE_KEY, recall } from "./storage.js";

document.addEventListener("click", async ({ target }) => {
  const button = /** @type {Element} */ (target).closest?.(".languages button");
  const group = button?.parentElement;
  if (!(button instanceof HTMLButtonElement) || !group) return;
  group.ariaBusy = "true";
  try {
    await api("PUT", "/api/language", { language: button.value || null });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    group.ariaBusy = null;
    return group.querySelector("p")?.replaceChildren(error.message);
  }
  // The pages that this browser keeps are in one language, and this may be one of them.
  if (recall(OFFLINE_KEY)?.isOn) await (await import("../offline/install.js")).reinstall();
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
});
