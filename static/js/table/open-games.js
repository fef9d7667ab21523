// Which page of this browser sends a game's waiting moves. A page that is closed or frozen does not
// answer, and so leaves them to the others. (Web Locks would need HTTPS.)

const ANSWER_MS = 300;

const channel = new BroadcastChannel("patience:open-games");
/** @type {Map<() => string, () => void>} this page's games, and what to do if another opens one */
const held = new Map();

channel.addEventListener("message", ({ data: { asked, opened } }) => {
  for (const [idOf, onTaken] of held) {
    if (idOf() === asked) channel.postMessage({ answered: asked });
    if (idOf() === opened) onTaken();
  }
});

/**
 * @param {() => string} idOf a game's id changes when it splits
 * @param {() => void} [onTaken] another page has opened it
 * @returns {() => void} lets go of it
 */
export function holdGame(idOf, onTaken = () => {}) {
  held.set(idOf, onTaken);
  channel.postMessage({ opened: idOf() });
  return () => held.delete(idOf);
}

/** @param {string} id */
export async function isHeld(id) {
  let isAnswered = false;
  /** @param {MessageEvent} event */
  const hear = ({ data }) => (isAnswered ||= data.answered === id || data.opened === id);
  channel.addEventListener("message", hear);
  channel.postMessage({ asked: id });
  await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
  channel.removeEventListener("message", hear);
  return isAnswered || [...held.keys()].some((idOf) => idOf() === id);
}
