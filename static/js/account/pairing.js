// Shows the code that signs another device in, until it is used or runs out.

import { api } from "../common/api.js";
import { _ } from "../common/messages.js";
import { find, on, refresh } from "../site/dom.js";
import { notify } from "../site/notices.js";
import { formatTime } from "../common/duration.js";

const LOOK_EVERY_SECONDS = 3;
let timer = 0;

/** @param {string} message */
function putAway(message) {
  clearInterval(timer);
  find("#pairing", HTMLElement).hidden = true;
  notify(message);
}

/** @returns {Promise<number | undefined>} undefined if the server did not say */
async function newestDevice() {
  const answer = await api("GET", "/api/devices").catch(() => undefined);
  return answer?.devices[0].id;
}

/** @param {number} seconds */
function watch(seconds) {
  const ends = Date.now() + seconds * 1000;
  const known = Number(find("#pairing", HTMLElement).dataset.newestDevice);
  async function tick() {
    const left = Math.round((ends - Date.now()) / 1000);
    if (left <= 0) return putAway(_("The code has run out. Show a new one."));
    find("#pairing-left", HTMLElement).textContent = formatTime(left);
    if (left % LOOK_EVERY_SECONDS || document.hidden) return;
    if (((await newestDevice()) ?? known) <= known) return;
    putAway(_("Your other device is signed in."));
    await refresh();
  }
  clearInterval(timer);
  timer = setInterval(tick, 1000);
  tick();
}

on("answered", "#pairing-form", HTMLFormElement, (_, { detail: { code, url, qr, reachable, seconds } }) => {
  find("#pairing-qr", SVGElement).setAttribute("viewBox", `0 0 ${qr.size} ${qr.size}`);
  find("#pairing-qr path", SVGElement).setAttribute("d", qr.path);
  find("#pairing-code", HTMLElement).textContent = code.replace(/.{4}(?=.)/g, "$& ");
  const link = find("#pairing-link", HTMLAnchorElement);
  link.href = url;
  link.textContent = url.split("#")[0];
  find("#pairing-qr", SVGElement).toggleAttribute("hidden", !reachable);
  find("#pairing-closed", HTMLElement).hidden = reachable;
  find("#pairing", HTMLElement).hidden = false;
  find("#pair", HTMLElement).scrollIntoView({ block: "nearest" });
  watch(seconds);
});

// Whoever follows a link to here has come for the code.
function offerIfAsked() {
  const form = document.getElementById("pairing-form");
  if (location.hash === "#pair" && form instanceof HTMLFormElement) form.requestSubmit();
}
addEventListener("hashchange", offerIfAsked);
offerIfAsked();
