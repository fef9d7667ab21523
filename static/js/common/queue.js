// Says how long the solver's queue is, while an answer is slow to come.

import { api } from "./api.js";
import { _, ngettext, sentences } from "./messages.js";

const LOOK_MS = 1500;
export const THINKING = _("Thinking…");
const DOING = { hints: THINKING, verdicts: THINKING, deals: _("Looking for a winnable deal…") };

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {keyof typeof DOING} queue
 * @param {(text: string) => void} show called only if the answer is slow, and never after it
 * @returns {Promise<T>}
 */
export async function showingWait(answer, queue, show) {
  let isAnswered = false;
  let shown = "";
  const look = async () => {
    const lengths = await api("GET", "/api/queues").catch(() => null);
    if (isAnswered) return;
    // The length counts this player too.
    const others = (lengths?.[queue] ?? 0) - 1;
    const crowd = ngettext("{count} other player is waiting too.", "{count} other players are waiting too.", others);
    const text = sentences(DOING[queue], others > 0 && crowd);
    if (text !== shown) show((shown = text));
    timer = setTimeout(look, LOOK_MS);
  };
  let timer = setTimeout(look, LOOK_MS);
  try {
    return await answer;
  } finally {
    isAnswered = true;
    clearTimeout(timer);
  }
}
