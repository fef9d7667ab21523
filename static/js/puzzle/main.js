// The table page for a puzzle.

import { api, ApiError } from "../common/api.js";
import { _ } from "../common/messages.js";
import { byId, dialog, write } from "../table/dom.js";
import { say } from "../table/messages.js";
import { Demonstrator } from "./demonstration.js";
import { showHiddenCards } from "./hidden-cards.js";
import { taskTable } from "./opening.js";
import { Teacher } from "./teaching.js";
import { GUIDED, PuzzleTransport } from "./transport.js";

/**
 * See app/coach/puzzles/presenting.py.
 * @typedef {{record: string, rating: number | null, change: number | null, game_id: string | null}} Answer
 * @typedef {{stock: string[], face_down: string[], player_rating: number, answer: Answer | null}} Task
 */

const table = taskTable(({ id }) => new PuzzleTransport(id));
const transport = /** @type {PuzzleTransport} */ (table.session.transport);
const demonstrator = new Demonstrator(table.board);
const teacher = new Teacher(table, transport, demonstrator);
const task = () => /** @type {typeof table.game & {puzzle: Task}} */ (table.game).puzzle;
let isConcluded = false;

async function playOn() {
  dialog("menu").close();
  try {
    const { id } = await api("POST", "/api/records", new Blob([task().answer?.record ?? ""]));
    location.assign(`/games/${id}`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say(error.message, "refusal");
  }
}

/** @param {Answer} answer */
function conclude({ rating, change, game_id: source }) {
  isConcluded = true;
  if (change !== null) write(byId("change"), `${change < 0 ? "−" : "+"}${Math.abs(change)}`);
  byId("puzzle-rating").hidden = rating === null;
  write(byId("puzzle-rating"), _("The puzzle’s rating: {rating}", { rating: `${rating}` }));
  byId("play-on").hidden = false;
  Object.assign(byId("own-game"), { hidden: !source, href: `/games/${source}/replay` });
  void teacher.conclude();
}

table.watchers.unshift(({ piles }) => {
  const { player_rating: rating, answer } = task();
  write(byId("rating"), rating);
  if (!demonstrator.hasBegun) showHiddenCards(table.board, { ...task(), piles });
  if (answer && !isConcluded) conclude(answer);
});
byId("play-on").addEventListener("click", playOn);
byId("show-answer").addEventListener("click", () => teacher.showAnswer());
document.getElementById("guide")?.addEventListener("click", () => teacher.guide());
table.start();
if (location.hash === GUIDED && table.game.status === "playing") void teacher.guide();
