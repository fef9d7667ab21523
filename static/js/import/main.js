// Importing a record or an export, from a file or from pasted text.

import { api, ApiError } from "../common/api.js";
import { _, ngettext, sentences } from "../common/messages.js";
import { find } from "../site/dom.js";
import { exportOf, isExport, label, readExport } from "./export-file.js";
import { attempt, go, Refused } from "../site/forms.js";
import { askWhichGame, forgetWhichGame } from "./game-choice.js";
import { notifyOnNextPage } from "../site/notices.js";

/** @import { Exported } from "./export-file.js" */

const SNIFFED_BYTES = 4096;
const LONGEST_RECORD = 512 * 1024;
const LONGEST_WAIT_SECONDS = 60;
const form = find("#import-form", HTMLFormElement);
const picker = find("#record-file", HTMLInputElement);
const text = find("#record-text", HTMLTextAreaElement);
const chooser = find("#exported-games", HTMLSelectElement);
const note = find("#export-note", HTMLElement);
/** @type {Exported[]} those of the chosen export that are not imported yet */
let offered = [];
let done = { imported: 0, skipped: 0 };

/**
 * @param {Blob} record its very bytes: the server knows how to read them
 * @param {string} [chosen] the game of a board that names none
 */
async function upload(record, chosen) {
  let game;
  try {
    game = await api("POST", chosen ? `/api/records?game=${chosen}` : "/api/records", record);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "which_game")) throw error;
    return askWhichGame(error.body.games, (id) => attempt(form, () => upload(record, id)));
  }
  if (game.skipped) notifyOnNextPage(_("This game was here already, so nothing was imported."));
  await go(game.status === "playing" ? `/games/${game.id}` : `/games/${game.id}/replay`);
}

/** One at a time, so that an export of any length fits, and a second try goes on where this stops. */
async function uploadAll() {
  /** @param {string} more */
  const tally = (more) => sentences(_("Games imported: {imported}. Here already: {skipped}.", done), more);
  let overLimit;
  for (const game of [...offered].reverse()) {
    try {
      const { imported, skipped } = await uploadPatiently(game);
      done = { imported: done.imported + imported, skipped: done.skipped + skipped };
      offered = offered.filter((other) => other !== game);
      note.textContent = tally(_("To go: {number}.", { number: offered.length }));
    } catch (error) {
      // Finished games still fit.
      if (error instanceof ApiError && error.code === "too_many_games") {
        overLimit = error;
        continue;
      }
      offer(offered, tally(_("It stopped at {game}.", { game: label(game) })));
      throw error;
    }
  }
  if (overLimit) {
    offer(offered, tally(_("Unfinished games left out: {number}.", { number: offered.length })));
    throw overLimit;
  }
  notifyOnNextPage(tally(_("An import counts in your statistics only if you play on.")));
  await go("/history");
}

/**
 * @param {Exported} game
 * @returns {Promise<typeof done>}
 */
async function uploadPatiently(game) {
  for (;;) {
    try {
      return await api("POST", "/api/records", exportOf(game));
    } catch (error) {
      const wait = error instanceof ApiError && error.code === "rate_limited" ? error.retryAfter : Infinity;
      if (wait > LONGEST_WAIT_SECONDS) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * wait));
    }
  }
}

/**
 * @param {Exported[]} games none goes back to pasting
 * @param {string} [remark]
 */
function offer(games, remark = "") {
  offered = games;
  forgetWhichGame();
  const all = ngettext("All {count} game", "All {count} games", games.length);
  chooser.replaceChildren(...(games.length > 1 ? [new Option(all, "all")] : []));
  games.forEach((game, index) => chooser.add(new Option(label(game), `${index}`)));
  note.textContent = remark;
  text.disabled = find("#pasting", HTMLElement).hidden = games.length > 0;
  find("#choosing", HTMLElement).hidden = !games.length;
  if (games.length) chooser.focus();
}

/** @param {string} json */
function offerExport(json) {
  const { games, secret } = readExport(json);
  done = { imported: 0, skipped: 0 };
  offer(games, secret ? _("Left out: {number} whose deal was still secret.", { number: secret }) : "");
}

/** @param {Blob} file */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[256 * bytes[0] + bytes[1]] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {File} file */
async function take(file) {
  if (/^(image|audio|video)\//.test(file.type)) {
    throw new Refused(_("That is a picture, a sound or a film. A record is a plain text file."));
  }
  const start = await textOf(file.slice(0, SNIFFED_BYTES));
  if (isExport(start)) return offerExport(await textOf(file));
  if (file.size > LONGEST_RECORD) throw new Refused(_("A record is at most {size} KB long.", { size: LONGEST_RECORD / 1024 }));
  try {
    await upload(file);
  } catch (error) {
    // To be put right on the spot, unless that would overwrite something typed.
    const isFaulty = error instanceof ApiError && error.status === 422;
    const whole = await textOf(file);
    const isText = !/[^\P{Cc}\s]/u.test(whole);
    if (isFaulty && isText && !text.value.trim()) text.value = whole;
    throw error;
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(form, async () => {
    if (chooser.value === "all") await uploadAll();
    else if (offered.length) await upload(exportOf(offered[Number(chooser.value)]));
    else if (isExport(text.value)) offerExport(text.value);
    else await upload(new Blob([text.value]));
  });
});

text.addEventListener("input", forgetWhichGame);

picker.addEventListener("change", () => {
  const file = picker.files?.[0];
  if (!file) return;
  attempt(form, async () => {
    offer([]);
    try {
      await take(file);
    } catch (error) {
      picker.value = "";
      throw error;
    }
  });
});

find("#import", HTMLDialogElement).addEventListener("close", () => {
  if (form.hasAttribute("aria-busy")) return;
  offer([]);
  picker.value = "";
});
