// /puzzles: a GET creates nothing, so the page asks for its player's latest losses to be searched.

import { api, ApiError } from "../common/api.js";
import { refresh } from "../site/dom.js";

const note = document.getElementById("searching");

if (note) {
  try {
    await api("POST", "/api/puzzles/own", { game: note.dataset.game });
    await refresh();
    // Older games wait for the next visit.
    document.getElementById("searching")?.remove();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    note.textContent = error.message;
  }
}
