// The replay page.

import { api, ApiError } from "../common/api.js";
import { find, findAll } from "../site/dom.js";
import { wireControls } from "./controls.js";
import { wireHiddenCards } from "./hidden.js";
import { Ideas } from "./ideas.js";
import { wireMoveList } from "./moves.js";
import { Playback } from "./playback.js";
import { sharedTimeline, steadyTimeline, wholeFrames } from "./timeline.js";
import { wireReview } from "./review.js";
import { Screen } from "./screen.js";
import { wireSharing } from "./sharing.js";
import { SideLines } from "./side-lines.js";
import { inWords } from "./words.js";

/** @import { Timeline } from "./timeline.js" */

const setup = JSON.parse(find("#setup", HTMLElement).textContent ?? "");
// Only a game that can be reviewed has it.
const handling = JSON.parse(document.getElementById("handling")?.textContent ?? "null");
const screens = findAll(".screen", HTMLElement).map((element) => new Screen(element, { ...setup, playable: Boolean(handling) }));
const [first] = screens;
const playback = new Playback();

async function loadTimeline() {
  const answers = await Promise.all(screens.map(({ gameId }) => api("GET", `/api/games/${gameId}/frames`)));
  const games = answers.map(({ frames }) => wholeFrames(frames));
  return games.length > 1 ? sharedTimeline(games) : steadyTimeline(games[0]);
}

/** @param {Timeline} game */
function wirePlayingOn(game) {
  playback.addEventListener("change", () => {
    find("#from-version", HTMLInputElement).value = `${playback.index}`;
    const hasEndedByItself = playback.index === playback.last && playback.moment.frames[0].move !== "resign";
    find("#play-on", HTMLButtonElement).disabled = playback.timeline !== game || hasEndedByItself;
  });
}

/** @param {Timeline} timeline */
function start(timeline) {
  playback.addEventListener("change", () => {
    screens.forEach((screen, table) => screen.show(playback.moment.frames[table], playback.stepped));
  });
  wireControls(playback, () => inWords(playback.moment.frames[0], first));
  for (const list of findAll("#moves", HTMLElement)) wireMoveList(list, playback, first);
  for (const box of findAll("#shared", HTMLInputElement)) wireSharing(box, first.gameId);
  if (document.getElementById("play-on")) wirePlayingOn(timeline);
  playback.load(timeline);
  for (const box of findAll("#show-hidden", HTMLInputElement)) wireHiddenCards(box, playback, first);
  if (!handling) return;
  const sideLines = new SideLines(playback, first.gameId);
  new Ideas(first, playback, sideLines, handling);
  wireReview(playback, first, sideLines);
}

loadTimeline().then(start, (error) => {
  if (!(error instanceof ApiError)) throw error;
  first.caption(error.message);
});
