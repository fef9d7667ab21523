// Buttons that copy a game out in another program's notation. A browser copies only within the
// tap itself, so the texts are fetched beforehand.

import { api, ApiError } from "../common/api.js";
import { find, findAll } from "../site/dom.js";

const place = find("#notation", HTMLElement);
try {
  const { board, moves } = await api("GET", place.dataset.from ?? "");
  const [forBoard, forMoves] = findAll("[data-copy]", HTMLElement, place);
  forBoard.dataset.copy = board;
  forMoves.dataset.copy = moves;
  place.hidden = false;
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
}
