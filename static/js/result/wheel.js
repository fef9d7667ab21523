// A win: the cards leap from their piles, wheel round the table, and go back.

const FRAMES = 36;
const DURATION_MS = 4200;
const GAP_MS = 32;

/**
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 */
export function wheel(board, signal) {
  const { width, height } = board.cardSize;
  const centre = {
    x: (board.element.clientWidth - width) / 2,
    y: (board.element.clientHeight - height) / 2,
  };
  const cards = board.cards.sort((one, other) => other.index - one.index);
  cards.forEach((card, turn) => {
    const path = Array.from({ length: FRAMES + 1 }, (_, frame) => {
      const time = frame / FRAMES;
      const angle = 2 * Math.PI * (2 * time - 0.25);
      // From 0 in its pile to 1 on the wheel, and back.
      const out = Math.sin((Math.PI / 2) * Math.min(1, 7 * time, 7 * (1 - time)));
      const x = out * (centre.x * (1 + 0.88 * Math.cos(angle)) - card.x);
      const y = out * (centre.y * (1 + 0.88 * Math.sin(angle)) - card.y);
      return { transform: `translate(${x}px, ${y}px) rotate(${2 * time}turn)` };
    });
    card.travel(path, { duration: DURATION_MS, delay: turn * GAP_MS }, cards.length - turn);
  });
  signal.addEventListener("abort", () => cards.forEach((card) => card.land()));
  return new Promise((resolve) => setTimeout(resolve, DURATION_MS + cards.length * GAP_MS));
}
