// The solver's page: ask about a deal, step through the win, or play it.

import { api } from "../common/api.js";
import { _ } from "../common/messages.js";
import { wireControls } from "../replay/controls.js";
import { wireMoveList } from "../replay/moves.js";
import { Playback } from "../replay/playback.js";
import { steadyTimeline, wholeFrames } from "../replay/timeline.js";
import { Screen } from "../replay/screen.js";
import { inWords } from "../replay/words.js";
import { sendNumberOnEnter } from "../lobby/deal-text.js";
import { find, findAll } from "../site/dom.js";
import { attempt, go } from "../site/forms.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  winnable: _("Yes, it can be won"),
  unwinnable: _("No, it cannot be won"),
  unknown: _("The solver could not tell in time"),
};
const question = find("#question", HTMLFormElement);
const playing = find("#playing", HTMLFormElement);
const game = find("#game", HTMLSelectElement);
const text = find("#seed", HTMLTextAreaElement);
const shown = find("#answer", HTMLElement);
const playback = new Playback();
/** @type {Screen | undefined} */
let screen;
/** @type {any} */
let answer;
// Whether Solve was pressed since the question last changed.
let isWanted = false;
// Each answer has a table of its own, and the move list names piles by the present one.
const table = {
  get board() {
    return /** @type {Screen} */ (screen).board;
  },
  ending: "",
};

const optionFields = () => findAll(`[data-options="${game.value}"] select`, HTMLSelectElement);

function showOptions() {
  for (const set of findAll("[data-options]", HTMLElement)) set.hidden = set.dataset.options !== game.value;
}

const asked = () => ({
  game: game.value,
  options: Object.fromEntries(optionFields().map((field) => [field.dataset.option, field.value])),
  seed: text.value,
});

/** @param {{game: string, options: Record<string, string>}} variant */
function choose(variant) {
  game.value = variant.game;
  for (const field of optionFields()) field.value = variant.options[field.dataset.option ?? ""] ?? field.value;
  showOptions();
}

/** With the page's place in the history, so that Back and Reload find it as it was left. */
function keep() {
  try {
    history.replaceState({ asked: asked(), answer: shown.hidden ? null : answer }, "");
  } catch {
    // Safari limits how often a page may do this.
  }
}

function forgetAnswer() {
  shown.hidden = true;
  if (screen) playback.seek(playback.index);
  keep();
}

/** An answer or a refusal must not stand under a question that it does not belong to. */
async function ask() {
  const waiting = find("#waiting", HTMLElement);
  while (isWanted) {
    const sent = asked();
    forgetAnswer();
    waiting.textContent = _("Searching…");
    const reply = await api("POST", "/api/solve", sent).catch((error) => error);
    waiting.textContent = "";
    if (JSON.stringify(sent) !== JSON.stringify(asked())) continue;
    isWanted = false;
    if (reply instanceof Error) throw reply;
    answer = reply;
    // A record names its own game.
    choose(answer);
    showAnswer();
    keep();
  }
}

function about() {
  const { seed, record, table } = answer;
  const values = { game: table.name, number: seed };
  if (!seed) return _("{game}, in mid-play. Only a whole deal can be played here.", values);
  if (/^\d+$/.test(seed)) {
    return record ? _("{game}, deal {number}, after the moves that you gave.", values) : _("{game}, deal {number}.", values);
  }
  return record ? _("{game}, the deal below, after the moves that you gave.", values) : _("{game}, the deal below.", values);
}

function wireViewer() {
  playback.addEventListener("change", () => screen?.show(playback.moment.frames[0], playback.stepped));
  wireControls(playback, () => inWords(playback.moment.frames[0], table));
  wireMoveList(find("#moves", HTMLElement), playback, /** @type {Screen} */ (table));
  // The viewer's keys are for a win that is on show, and never for the text.
  document.body.addEventListener("keydown", (event) => {
    if (event.target === text || shown.hidden || !answer.moves.length) event.stopPropagation();
  });
}

function showAnswer() {
  const figure = find(".screen", HTMLElement, document.importNode(find("#screen", HTMLTemplateElement).content, true));
  const screens = find(".screens", HTMLElement);
  const verdict = find("#verdict", HTMLElement);
  const play = find("#play-it", HTMLElement);
  const isWon = answer.verdict === "winnable" && !answer.moves.length;
  verdict.textContent = isWon ? _("It is won already") : VERDICTS[answer.verdict];
  find("#about", HTMLElement).textContent = about();
  find(".refusal", HTMLElement, playing).replaceChildren();
  find("#win [data-copy]", HTMLElement).dataset.copy = answer.standard ?? answer.moves.join(" ");
  play.hidden = !answer.seed || isWon;
  play.textContent = answer.record ? _("Play on from here") : _("Play this deal");
  shown.classList.toggle("no-win", !answer.moves.length);
  shown.hidden = false;
  screens.dataset.count = "1";
  screens.replaceChildren(figure);
  if (!screen) wireViewer();
  screen = new Screen(figure, answer.table);
  const frames = wholeFrames(answer.frames);
  if (answer.record || !answer.seed) frames[0].move = "position";
  playback.load(steadyTimeline(frames));
  verdict.focus({ preventScroll: true });
  shown.scrollIntoView();
}

async function play() {
  const { game, options, seed, record } = answer;
  const dealt = await (record
    ? api("POST", "/api/records", new Blob([record]))
    : api("POST", "/api/games", { game, options, seed }));
  await go(`/games/${dealt.id}`);
}

text.addEventListener("keydown", (event) => sendNumberOnEnter(text, event));
showOptions();
game.addEventListener("change", showOptions);
question.addEventListener("input", () => {
  isWanted = false;
  find(".refusal", HTMLElement, question).replaceChildren();
  forgetAnswer();
});
question.addEventListener("submit", () => (isWanted = true));
for (const [form, work] of /** @type {const} */ ([[question, ask], [playing, play]])) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, work);
  });
}

if (history.state?.asked) {
  choose(history.state.asked);
  text.value = history.state.asked.seed;
  ({ answer } = history.state);
  if (answer) showAnswer();
}
