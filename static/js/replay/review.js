// The review: asking for it, and its moments. All that is said and drawn is of the selected one.

import { api, ApiError } from "../common/api.js";
import { showText } from "../common/card-symbols.js";
import { _, pgettext } from "../common/messages.js";
import { find } from "../site/dom.js";
import { Graph, inPercent } from "./graph.js";

/** @import { Chances } from "./graph.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Screen } from "./screen.js" */
/** @import { SideLines } from "./side-lines.js" */
/** @import { FrameChange } from "./timeline.js" */

/**
 * @typedef {object} Moment
 * @property {number} version
 * @property {boolean} decisive
 * @property {boolean} is_mistake
 * @property {string} headline
 * @property {string} explanation
 * @property {string[]} cards
 * @property {{move: string, target: string | null} | null} played
 * @property {{move: string, target: string | null}} better
 * @property {{frames: FrameChange[], autoplay: string} | null} continuation
 * @property {number | null} fall
 * @property {{url: string, label: string} | null} practice
 */

/**
 * @typedef {object} Findings
 * @property {number | null} losing_move
 * @property {(string | null)[]} verdicts
 * @property {number} undecided
 * @property {Chances} chances
 * @property {{version: number}[]} mistakes
 * @property {Moment[]} moments
 * @property {string | null} cause
 * @property {string} summary
 * @property {string} explanation
 */

const ASK_AGAIN_MS = 250;
const WORKING = _("Going through the game…");
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

/**
 * @param {Playback} playback with the game loaded
 * @param {Screen} screen
 * @param {SideLines} sideLines
 */
export function wireReview(playback, screen, sideLines) {
  const progress = find("#review-progress", HTMLProgressElement);
  const game = playback.timeline;
  const graph = new Graph(playback, (version) =>
    visit(findings?.moments.find((moment) => moment.is_mistake && moment.version === version - 1)),
  );
  /** @type {Findings | undefined} */
  let findings;
  /** @type {Moment | undefined} none while the summary is about no one position */
  let selected;
  /** @type {Map<Moment | undefined, HTMLElement>} */
  let tabs = new Map();
  /** @type {Element | undefined} the first line of the move list, when it was last marked */
  let marked;

  /** @param {"GET" | "POST"} method POST has another look at what was left undecided */
  async function ask(method) {
    const path = `/api/games/${screen.gameId}/review`;
    part("ask-review").hidden = part("ask-again").hidden = true;
    if (!findings) say(WORKING, "");
    progress.removeAttribute("value");
    progress.hidden = graph.element.hidden = false;
    try {
      let answer = await api(method, path);
      while ("progress" in answer) {
        if (answer.progress) progress.value = answer.progress;
        if (!findings) graph.draw(answer.chances);
        if (!findings && answer.deal === "winnable") say(WORKING, _("This deal could be won."));
        await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
        answer = await api("GET", path);
      }
      present(answer);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      select(undefined);
      say(findings?.summary ?? _("The review could not be finished."), error.message);
    }
    progress.hidden = true;
    part("ask-review").hidden = Boolean(findings);
    part("ask-again").hidden = !findings?.undecided;
  }

  /** @param {Findings} answer */
  function present(answer) {
    const { moments, verdicts } = (findings = answer);
    const decisive = moments.find((moment) => moment.decisive);
    marked = undefined;
    graph.draw(answer.chances, verdicts, answer.mistakes.map(({ version }) => version));
    part("strip-key").hidden = false;
    verdicts.forEach((verdict, version) => {
      if (verdict === "unwinnable") sideLines.learn(game[version].frames[0], verdict);
    });
    tabs = new Map([...(decisive ? [] : [undefined]), ...moments].map((moment) => [moment, tabFor(moment)]));
    part("moments").replaceChildren(...tabs.values());
    part("moments").hidden = tabs.size < 2;
    // Whoever is already looking around is left in peace.
    const isUntouched = sideLines.isGame && !playback.playing && playback.index === (selected?.version ?? 0);
    select(decisive);
    if (!decisive || !isUntouched) return;
    playback.seek(decisive.version);
    if (!scrollY) bringIntoView(graph.element, part("findings"));
  }

  /** @param {Moment | undefined} moment */
  function tabFor(moment) {
    const textContent = moment?.played ? _("Move {number}", { number: game[moment.version + 1].frames[0].moves }) : _("Summary");
    const tab = Object.assign(document.createElement("button"), { textContent, type: "button" });
    tab.classList.toggle("mistake-tab", Boolean(moment?.is_mistake));
    tab.addEventListener("click", () => visit(moment));
    return tab;
  }

  /** @param {Moment | undefined} moment */
  function select(moment) {
    selected = moment;
    const { continuation: win, practice, fall = null, version = 0 } = moment ?? {};
    if (!findings) return;
    say(moment?.headline ?? findings.summary, moment?.explanation ?? findings.explanation);
    for (const [each, tab] of tabs) tab.setAttribute("aria-pressed", `${each === moment}`);
    part("review").dataset.cause = moment?.is_mistake ? "mistake" : (findings.cause ?? "");
    const [before, after] = findings.chances.slice(version).map((chance) => inPercent(chance ?? 0));
    part("fall").textContent = fall === null ? "" : _("The chance of winning fell from {before} to {after}.", { before, after });
    Object.assign(part("practice"), { hidden: !practice, href: practice?.url ?? "", textContent: practice?.label });
    find("#key-version", HTMLInputElement).value = `${version}`;
    part("try-again").hidden = part("show-win").hidden = !win;
    part("needs-no-autoplay").hidden = !win || win.autoplay === part("review").dataset.autoplay;
    if (win) sideLines.learn(game[version].frames[0], "winnable", win.frames);
    dress();
  }

  /** @param {Moment | undefined} moment */
  function visit(moment) {
    select(moment);
    playback.load(game, moment?.version);
    bringIntoView(graph.element, screen.element);
  }

  function dress() {
    const isThere = sideLines.isGame && playback.index === selected?.version;
    part("show-key").hidden = !selected || isThere || !sideLines.isGame;
    screen.board.annotate(selected && isThere ? arrowsOf(selected) : [], isThere ? selected?.cards : []);
    const lines = part("moves").children;
    if (!findings || !sideLines.isGame || marked === lines[0]) return;
    marked = lines[0];
    for (const [version, line] of [...lines].entries()) {
      const [button] = line.children;
      const isLosing = button.classList.toggle("losing", version === findings.losing_move);
      const isMistake = button.classList.toggle("mistake", findings.mistakes.some((mistake) => mistake.version === version));
      button.setAttribute("data-note", noteOn(isLosing, isMistake));
    }
  }

  playback.addEventListener("change", dress);
  part("ask-review").addEventListener("click", () => ask("GET"));
  part("ask-again").addEventListener("click", () => ask("POST"));
  part("show-key").addEventListener("click", () => {
    visit(selected);
    part("play").focus({ preventScroll: true });
  });
  part("show-win").addEventListener("click", () => {
    visit(selected);
    sideLines.playWin();
  });
  if ("atOnce" in part("review").dataset) void ask("GET");
}

/**
 * @param {string} summary
 * @param {string} explanation
 */
function say(summary, explanation) {
  showText(part("summary"), summary);
  showText(part("explanation"), explanation);
}

/**
 * @param {boolean} isLosing
 * @param {boolean} isMistake
 */
function noteOn(isLosing, isMistake) {
  if (isLosing) return isMistake ? _("Mistake, lost here") : _("Lost here");
  return isMistake ? _("Mistake") : "";
}

/** @param {HTMLElement[]} elements where there is no room for all, the last one wins */
function bringIntoView(...elements) {
  for (const element of elements) element.scrollIntoView({ block: "nearest" });
}

/** @param {Moment} moment */
function arrowsOf({ played, better, is_mistake: isMistake }) {
  // Translators: labels on arrows: the move that was made, and one to make instead.
  const [made, instead] = isMistake ? [_("Mistake"), _("Better")] : [pgettext("move", "Played"), _("A win starts")];
  return [...(played ? [{ ...played, label: made, isMistake: true }] : []), { ...better, label: instead }];
}
