// Games that were played while nobody was signed in go to nobody until a player asks for them.

import { find, on } from "../site/dom.js";
import { attempt } from "../site/forms.js";
import { changeProfile, profile } from "./profile.js";
import { checkIn } from "./server.js";
import { allGames, changeGame } from "./store.js";
import { sync } from "./sync.js";

const unowned = async () => (await allGames().catch(() => [])).filter(({ owner }) => owner === null);

/** Another player, or another game, is a new question. */
const question = async () => `${profile().player?.keys[0]} ${(await unowned())[0]?.id}`;

export async function askAboutUnowned() {
  const isDeclined = profile().declined === (await question()) && location.pathname !== "/offline";
  find("#unowned", HTMLElement).hidden = isDeclined || !(await unowned()).length;
}

async function claim() {
  const owner = (await checkIn(true)).player?.keys[0];
  for (const { id } of await unowned()) {
    await changeGame(id, (now) => (now.owner ? undefined : { owner }));
  }
  await sync();
}

on("submit", "#unowned form", HTMLFormElement, (form, event) => {
  event.preventDefault();
  void attempt(form, async () => {
    if (event.submitter?.value === "mine") await claim();
    else changeProfile({ declined: await question() });
    find("#unowned", HTMLElement).hidden = true;
    find("#main", HTMLElement).focus({ preventScroll: true });
  });
});
