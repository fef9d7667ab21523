// The result's buttons that ask the server for something.

import { api, ApiError } from "../common/api.js";
import { byId, write } from "../table/dom.js";

/**
 * @param {string} label
 * @param {string} call
 * @param {object} body
 * @param {string} place where the answer's id leads
 */
export function offerNext(label, call, body, place) {
  byId("contest-link").classList.remove("primary");
  const button = offer("play-next", async () => {
    location.assign(`/${place}/${(await api("POST", call, body)).id}`);
  });
  write(button, label);
}

/**
 * @param {string} id of a hidden button
 * @param {() => Promise<void>} work
 */
export function offer(id, work) {
  const button = byId(id);
  button.hidden = false;
  button.onclick = async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      write(byId("ending-note"), error.message);
    } finally {
      button.removeAttribute("aria-busy");
    }
  };
  return button;
}
