// The replay page.

import { api, ApiError } from "../common/api.js";
import { find, findAll } from "../site/dom.js";
import { wireControls } from "./controls.js";
import { wireHiddenCards } from "./hidden.js";
import { wireMoveList } from "./moves.js";
import { Playback } from "./playback.js";
import { sharedTimeline, steadyTimeline, wholeFrames } from "./timeline.js";
import { wireReview } from "./review.js";
import { Screen } from "./screen.js";
import { wireSharing } from "./sharing.js";
import { inWords } from "./words.js";

/** @import { Timeline } from "./timeline.js" */

const setup = JSON.parse(find("#setup", HTMLElement).textContent ?? "");
const screens = findAll(".screen", HTMLElement).map((element) => new Screen(element, setup));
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
  wireControls(playback, () => inWords(playback.moment.frames[0].move, first));
  for (const list of findAll("#moves", HTMLElement)) wireMoveList(list, playback, first);
  for (const box of findAll("#shared", HTMLInputElement)) wireSharing(box, first.gameId);
  if (document.getElementById("play-on")) wirePlayingOn(timeline);
  playback.load(timeline);
  for (const box of findAll("#show-hidden", HTMLInputElement)) wireHiddenCards(box, playback, first);
  if (document.getElementById("review")) wireReview(playback, first);
}

loadTimeline().then(start, (error) => {
  if (!(error instanceof ApiError)) throw error;
  first.caption(error.message);
});
