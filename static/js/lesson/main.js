// The table page for one position of a lesson.

import { ApiError } from "../common/api.js";
import { _, pgettext } from "../common/messages.js";
import { Demonstrator } from "../puzzle/demonstration.js";
import { taskTable, tell } from "../puzzle/opening.js";
import { byId, dialog } from "../table/dom.js";
import { say } from "../table/messages.js";
import { LessonTransport } from "./transport.js";

/**
 * See app/coach/lessons/tries.py.
 * @typedef {import("../puzzle/demonstration.js").Demonstration} Demonstration
 * @typedef {{point: string | null, demonstration: Demonstration | null}} Feedback
 */

const table = taskTable(({ id }) => new LessonTransport(id));
const demonstrator = new Demonstrator(table.board);

/** @param {Demonstration} answer */
function showAnswer(answer) {
  tell(_("Watch, then try it yourself."), answer.text);
  demonstrator.play(answer);
}

/** @param {Feedback} feedback */
function conclude({ point, demonstration }) {
  if (point) {
    byId("this-position").classList.add("done");
    byId("this-position").setAttribute("aria-label", pgettext("lesson", "Done"));
    const isFinished = !document.querySelector("#progress-figure i:not(.done)");
    tell(isFinished ? _("Lesson done!") : _("Well done."), point);
  } else if (demonstration && table.game.last_move === "resign") showAnswer(demonstration);
  else if (demonstration) {
    tell(_("That loses the game."), demonstration.text);
    demonstrator.play(demonstration);
  }
}

async function showMe() {
  const transport = /** @type {LessonTransport} */ (table.session.transport);
  try {
    if (table.game.status === "playing") await table.session.end(true);
    else showAnswer((await transport.answer()).lesson.demonstration);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    say(error.message, "refusal");
  }
}

table.watchers.push((game, before) => {
  const { lesson } = /** @type {typeof game & {lesson: Feedback}} */ (game);
  if (game.status !== before.status) conclude(lesson);
});
byId("show-me").addEventListener("click", showMe);
table.start();
// Not again for a second try.
if ("opens" in byId("lesson-text").dataset && document.referrer !== location.href) {
  dialog("menu").showModal();
}
