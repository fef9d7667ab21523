// The page /offline.

import { _, formatPercent } from "../common/messages.js";
import { find, on } from "../site/dom.js";
import { attempt } from "../site/forms.js";
import { confirmed } from "../site/notices.js";
import { itemFor } from "./game-list.js";
import { install, installs, isReady, switchOff, switchOn } from "./install.js";
import { isMine, isOpenToMe, profile } from "./profile.js";
import { allGames, changeGame, isWaiting } from "./store.js";
import { sync, syncs } from "./sync.js";

// Room for some thousands of moves more.
const LOW_BYTES = 5e6;

/**
 * @param {string} id
 * @param {unknown} isShown
 */
const show = (id, isShown) => void (find(`#${id}`, HTMLElement).hidden = !isShown);

/** @param {string} state */
function showState(state) {
  for (const id of ["off", "working", "on", "incomplete"]) show(`offline-${id}`, id === state);
}

/** @type {Record<string, () => Promise<void>>} by the buttons' values */
const SWITCH = { on: switchOn, off: switchOff, mend: install };
const form = find("#offline-switch", HTMLFormElement);
let isBusy = false;

async function refresh() {
  const { isOn } = profile();
  const state = (await isReady()) ? "on" : isOn ? "incomplete" : "off";
  const games = isOn === undefined ? [] : await allGames().catch(() => []);
  const waiting = games.filter((game) => isOpenToMe(game) && isWaiting(game));
  const others = games.filter((game) => !isMine(game));
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  const isLasting = await navigator.storage?.persisted();
  if (isBusy) return;
  showState(state);
  show("offline-switch", isOn || document.querySelector("[data-offered]"));
  show("not-lasting", isOn && !isLasting);
  show("nearly-full", isOn && quota - usage < LOW_BYTES);
  show("waiting", waiting.length);
  show("of-others", others.length);
  find("#waiting ul", HTMLElement).replaceChildren(...waiting.map(itemFor));
  find("#others-all", HTMLElement).textContent = `${others.length}`;
  find("#others-waiting", HTMLElement).textContent = `${others.filter(isWaiting).length}`;
}

/** @param {number} share */
function showProgress(share) {
  find("#offline-working progress", HTMLProgressElement).value = share;
  const percent = formatPercent(Math.floor(100 * share) / 100);
  const doing = share < 1 ? _("Downloading… {percent}", { percent }) : _("Getting the rules ready…");
  find("#offline-doing", HTMLElement).textContent = doing;
}

/** @param {string} wish */
const turn = (wish) =>
  attempt(form, async () => {
    isBusy = true;
    if (wish !== "off") showState("working");
    form.hidden = false;
    showProgress(0);
    try {
      await SWITCH[wish]();
      if (wish === "on") await import("./background.js");
    } finally {
      isBusy = false;
      await refresh();
    }
  });

/** @param {HTMLFormElement} asking */
async function removeOthers(asking) {
  if (!(await confirmed(asking.dataset.question ?? "", _("Remove")))) return;
  for (const { id } of await allGames()) await changeGame(id, (now) => (isMine(now) ? undefined : null));
  await refresh();
  void sync();
}

async function watch() {
  on("submit", "#offline-switch", HTMLFormElement, async (_, event) => {
    event.preventDefault();
    await turn(event.submitter?.value);
    find("#offline-switch > :not([hidden]) h2", HTMLElement).focus();
  });
  on("submit", "#of-others", HTMLFormElement, (asking, event) => {
    event.preventDefault();
    void attempt(asking, () => removeOthers(asking));
  });
  installs.addEventListener("progress", (event) => showProgress(/** @type {CustomEvent} */ (event).detail));
  installs.addEventListener("installed", () => {
    find(".refusal", HTMLElement, form).replaceChildren();
    void refresh();
  });
  syncs.addEventListener("synced", refresh);
  await (profile().isOn && !(await isReady()) ? turn("mend") : refresh());
}

if (!isSecureContext) show("insecure", true);
else if (!("serviceWorker" in navigator && "WebAssembly" in window)) show("unable", true);
else await watch();
