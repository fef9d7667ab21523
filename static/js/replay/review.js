// The review: asking for it, the strip along the scrubber, the losing move and the winning line.

import { api, ApiError } from "../common/api.js";
import { find } from "../pages/dom.js";
import { steadyReel, wholeFrames } from "./reel.js";
import { inWords } from "./words.js";

/** @import { Projector } from "./projector.js" */
/** @import { Screen } from "./screen.js" */

/**
 * @typedef {object} Findings
 * @property {string} deal
 * @property {number | null} losing_move
 * @property {string | null} better_move
 * @property {(string | null)[]} verdicts
 * @property {{version: number, frames: any[]} | null} continuation
 */

const ASK_AGAIN_MS = 400;
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/**
 * @param {Projector} projector with the game loaded
 * @param {Screen} screen
 */
export function wireReview(projector, screen) {
  const progress = find("#review-progress", HTMLProgressElement);

  async function ask() {
    part("ask-review").hidden = true;
    part("findings").textContent = "The solver is going through the game…";
    progress.hidden = false;
    try {
      let answer;
      while ("progress" in (answer = await api("GET", `/api/games/${screen.gameId}/review`))) {
        if (answer.progress) progress.value = answer.progress;
        await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
      }
      present(answer, projector, screen);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      part("findings").textContent = error.message;
      part("ask-review").hidden = false;
    }
    progress.hidden = true;
  }

  part("ask-review").addEventListener("click", ask);
  if ("atOnce" in part("review").dataset) void ask();
}

/**
 * @param {Findings} findings
 * @param {Projector} projector
 * @param {Screen} screen
 */
function present(findings, projector, screen) {
  const { losing_move: losing, better_move: better, continuation } = findings;
  const game = projector.reel;
  const words = (/** @type {string} */ move) => inWords(move.split(" ")[0], screen.board);
  part("findings").textContent = summary(findings, (version) => words(game[version].frames[0].move), words);
  drawStrip(findings.verdicts);

  function dress() {
    const isGame = projector.reel === game;
    document.body.classList.toggle("showing-win", !isGame);
    part("strip").style.visibility = isGame ? "" : "hidden";
    part("strip-key").hidden = false;
    part("show-loss").hidden = !isGame || losing === null;
    part("show-win").hidden = !isGame || !continuation;
    part("show-game").hidden = isGame;
    if (isGame && losing !== null) part("moves").children[losing].children[0].className = "losing";
  }
  projector.addEventListener("change", dress);
  dress();

  const bringTableIntoView = () => screen.element.scrollIntoView({ block: "nearest" });
  part("show-loss").addEventListener("click", () => {
    if (losing === null || better === null) return;
    projector.seek(losing - 1);
    screen.board.markMove(better);
    screen.caption(`Better: ${words(better)}`);
    bringTableIntoView();
  });
  if (!continuation) return;
  const line = wholeFrames(continuation.frames);
  line[0].move = "winning-line";
  part("show-win").addEventListener("click", () => {
    projector.load(steadyReel(line));
    projector.toggle();
    part("show-game").focus({ preventScroll: true });
    bringTableIntoView();
  });
  part("show-game").addEventListener("click", () => {
    projector.load(game, continuation.version);
    part("show-win").focus({ preventScroll: true });
  });
}

/**
 * @param {Findings} findings
 * @param {(version: number) => string} played
 * @param {(move: string) => string} words
 */
function summary({ deal, losing_move: losing, better_move: better, verdicts, continuation }, played, words) {
  if (deal === "unwinnable") return "This deal could not be won, however it was played.";
  if (deal === "unknown") return "The solver could not tell whether this deal can be won.";
  if (losing !== null && better !== null) {
    return `This deal could be won. Move ${losing} lost it: ${played(losing)}. Better: ${words(better)}.`;
  }
  if (!continuation) return "This deal could be won, and it was.";
  if (verdicts.at(-1) === "winnable") return "This game could still be won when it was given up.";
  const after = continuation.version ? `move ${continuation.version}` : "the deal";
  return `This game could still be won after ${after}. The solver could not tell which later move lost it.`;
}

/** @param {Findings["verdicts"]} verdicts */
function drawStrip(verdicts) {
  /** @type {HTMLElement | undefined} */
  let run;
  verdicts.forEach((verdict, version) => {
    if (!run || verdict !== verdicts[version - 1]) {
      run = part("strip").appendChild(document.createElement("i"));
      run.dataset.verdict = verdict ?? "undone";
    }
    // The first and the last position lie at the very ends of the scrubber.
    const width = version === 0 || version === verdicts.length - 1 ? 1 : 2;
    run.style.flexGrow = `${Number(run.style.flexGrow) + width}`;
  });
}
