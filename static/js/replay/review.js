// The review: asking for it, its verdict, the moves that mattered and the winning line.

import { api, ApiError } from "../common/api.js";
import { find } from "../site/dom.js";
import { Graph } from "./graph.js";
import { steadyTimeline, wholeFrames } from "./timeline.js";
import { inWords } from "./words.js";

/** @import { Chances } from "./graph.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Screen } from "./screen.js" */

/** @typedef {{version: number, better_move: string, drop: number}} Mistake */

/**
 * @typedef {object} Findings
 * @property {number | null} losing_move
 * @property {string | null} better_move
 * @property {(string | null)[]} verdicts
 * @property {number} undecided
 * @property {{version: number, frames: any[], autoplay: string} | null} continuation
 * @property {Chances} chances
 * @property {Mistake[]} mistakes
 * @property {{version: number, text: string}[]} notes
 * @property {string | null} cause
 * @property {string} summary
 * @property {string} explanation
 */

/** @typedef {{version: number, move: string, label: string}} Moment a position, and what to play in it */

const ASK_AGAIN_MS = 250;
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/**
 * @param {Playback} playback with the game loaded
 * @param {Screen} screen
 */
export function wireReview(playback, screen) {
  const progress = find("#review-progress", HTMLProgressElement);
  const game = playback.timeline;
  const graph = new Graph(playback, showMistake);
  const words = (/** @type {string} */ move) => inWords(move.split(" ")[0], screen);
  const bringTableIntoView = () => screen.element.scrollIntoView({ block: "nearest" });
  /** @type {Findings | undefined} */
  let findings;
  /** @type {Moment | undefined} */
  let key;
  /** @type {Element | undefined} the first line of the move list, when it was last marked */
  let marked;

  /** @param {"GET" | "POST"} method POST has another look at what was left undecided */
  async function ask(method) {
    const path = `/api/games/${screen.gameId}/review`;
    part("ask-review").hidden = part("ask-again").hidden = true;
    say("Going through the game…", "");
    progress.removeAttribute("value");
    progress.hidden = graph.element.hidden = false;
    try {
      let answer = await api(method, path);
      while ("progress" in answer) {
        if (answer.progress) progress.value = answer.progress;
        if (!findings) graph.draw(answer.chances);
        if (answer.deal === "winnable") say("Going through the game…", "This deal could be won.");
        await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
        answer = await api("GET", path);
      }
      present(answer);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      say(findings?.summary ?? "The review could not be finished.", error.message);
    }
    progress.hidden = true;
    part("ask-review").hidden = Boolean(findings);
    part("ask-again").hidden = !findings?.undecided;
  }

  /** @param {Findings} answer */
  function present(answer) {
    findings = answer;
    key = keyMoment(answer);
    marked = undefined;
    say(answer.summary, answer.explanation);
    part("review").dataset.cause = answer.cause ?? "";
    find("#key-version", HTMLInputElement).value = `${key?.version}`;
    graph.draw(answer.chances, answer.verdicts, answer.mistakes.map(({ version }) => version));
    part("strip-key").hidden = false;
    // A list of one would only repeat the verdict.
    part("mistakes").hidden = answer.notes.length <= Number(answer.notes[0]?.text === answer.explanation);
    part("mistake-list").replaceChildren(...answer.mistakes.map((mistake, at) => listed(mistake, answer.notes[at].text)));
    dress();
    // Whoever is already looking around is left in peace.
    if (key && playback.timeline === game && !playback.index && !playback.playing) showMoment(key);
  }

  /**
   * @param {Mistake} mistake
   * @param {string} note
   */
  function listed({ version, drop }, note) {
    const item = /** @type {HTMLElement} */ (find("#mistake", HTMLTemplateElement).content.children[0].cloneNode(true));
    const [move, cost, text] = item.querySelectorAll("span");
    const [frame] = game[version].frames;
    move.textContent = `Move ${frame.moves}: ${words(frame.move)}`;
    cost.textContent = `−${Math.round(100 * drop)}% chance`;
    text.textContent = note;
    item.addEventListener("click", () => showMistake(version));
    return item;
  }

  function dress() {
    if (!findings) return;
    const { losing_move: losing, continuation, mistakes } = findings;
    const isGame = playback.timeline === game;
    const { autoplay } = part("review").dataset;
    document.body.classList.toggle("showing-win", !isGame);
    part("try-again").hidden = !key;
    part("show-key").hidden = !isGame || !key || playback.index === key.version;
    part("show-win").hidden = !isGame || !continuation;
    part("show-game").hidden = isGame;
    part("needs-no-autoplay").hidden = isGame || continuation?.autoplay === autoplay;
    const lines = part("moves").children;
    if (!isGame || marked === lines[0]) return;
    marked = lines[0];
    for (const [version, line] of [...lines].entries()) {
      line.children[0].classList.toggle("losing", version === losing);
      line.children[0].classList.toggle("mistake", mistakes.some((mistake) => mistake.version === version));
    }
  }

  /** @param {Moment} moment */
  function showMoment({ version, move, label }) {
    playback.load(game, version);
    screen.suggest(move, `${label}: ${words(move)}`);
  }

  /** @param {number} version */
  function showMistake(version) {
    const mistake = findings?.mistakes.find((one) => one.version === version);
    if (mistake) showMoment(momentOf(mistake));
    bringTableIntoView();
  }

  function showKey() {
    if (key) showMoment(key);
    part("try-key").focus({ preventScroll: true });
    bringTableIntoView();
  }

  function showWin() {
    if (!findings?.continuation) return;
    const line = wholeFrames(findings.continuation.frames);
    line[0].move = "winning-line";
    playback.load(steadyTimeline(line));
    playback.toggle();
    part("show-game").focus({ preventScroll: true });
    bringTableIntoView();
  }

  function showGame() {
    if (key) showMoment(key);
    else playback.load(game, findings?.continuation?.version);
    part("show-win").focus({ preventScroll: true });
  }

  playback.addEventListener("change", dress);
  part("ask-review").addEventListener("click", () => ask("GET"));
  part("ask-again").addEventListener("click", () => ask("POST"));
  part("show-key").addEventListener("click", showKey);
  part("show-win").addEventListener("click", showWin);
  part("show-game").addEventListener("click", showGame);
  if ("atOnce" in part("review").dataset) void ask("GET");
}

/**
 * @param {string} summary
 * @param {string} explanation
 */
function say(summary, explanation) {
  // Written again, the same words would be spoken again.
  for (const [id, text] of Object.entries({ summary, explanation })) {
    if (part(id).textContent !== text) part(id).textContent = text;
  }
}

/**
 * @param {Mistake} mistake
 * @returns {Moment}
 */
const momentOf = ({ version, better_move: move }) => ({ version: version - 1, move, label: "Better" });

/**
 * The one that the verdict is about. A win and a hopeless deal have none.
 * @param {Findings} findings
 * @returns {Moment | undefined}
 */
function keyMoment({ cause, mistakes, losing_move: losing, better_move: move, continuation, verdicts }) {
  if (cause === "gave_up" && continuation) {
    return { version: continuation.version, move: continuation.frames[1].move.split(" ")[0], label: "A win starts" };
  }
  if (cause === "unwinnable" || verdicts.at(-1) === "winnable") return undefined;
  if (mistakes.length) return momentOf(mistakes[0]);
  return losing && move ? { version: losing - 1, move, label: "With every card known" } : undefined;
}
