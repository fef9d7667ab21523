// Sends a form to the JSON API. On the form:
//   data-api="POST /api/games"  the call
//   data-confirm="…"            asks this first
//   data-go="/games/{id}"       where to go next, filled in from the answer
//   data-stay                   leaves the rest to whoever hears its `answered` event
//   data-done="…"               says this afterwards
// With neither data-go nor data-stay the page is refreshed. On a field:
//   name="options.draw"         nests; anything after a second dot is dropped
//   data-json                   the value is JSON
//   data-optional               left out when empty

import { api, ApiError } from "../common/api.js";
import { showText } from "../common/card-symbols.js";
import { _ } from "../common/messages.js";
import { showingWait } from "../common/queue.js";
import { findAll, on, refresh } from "./dom.js";
import { confirmed, notify, notifyOnNextPage } from "./notices.js";

// After this long, the player must have stopped the next page from loading.
const LEAVING_MS = 10_000;
/** @type {WeakSet<HTMLFormElement>} */
const waiting = new WeakSet();
// Refusals which mean that the page is that of somebody whom this browser no longer is.
const OTHER_PLAYER = ["signed_out", "not_signed_in", "other_player"];

/** @typedef {(body: Record<string, any>, form: HTMLFormElement) => Promise<boolean>} Step false sends nothing */
/** @type {[selector: string, step: Step][]} */
const steps = [];

/**
 * Lets a page's script ask the player more, or add to what is sent.
 * @param {string} selector of the forms
 * @param {Step} step
 */
export function beforeSending(selector, step) {
  steps.push([selector, step]);
}

/** Input that a page's script refuses by itself. It is shown as the server's refusals are. */
export class Refused extends ApiError {
  /** @param {string} message */
  constructor(message) {
    super(422, { error: { code: "refused", message } });
  }
}

/** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field */
function valueOf(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  return "json" in field.dataset ? JSON.parse(field.value) : field.value;
}

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  /** @type {Record<string, any>} */
  const body = {};
  for (const field of form.querySelectorAll("[name]:enabled:not([type=radio]:not(:checked))")) {
    if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement || field instanceof HTMLTextAreaElement)) continue;
    if ("optional" in field.dataset && !field.value.trim()) continue;
    const [name, inner] = field.name.split(".");
    body[name] = inner ? { ...body[name], [inner]: valueOf(field) } : valueOf(field);
  }
  return body;
}

/**
 * Does a form's work, once at a time, and shows a refusal beside what was typed.
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} work
 */
export async function attempt(form, work) {
  if (waiting.has(form)) return;
  const place = form.querySelector(".refusal");
  place?.replaceChildren();
  waiting.add(form);
  form.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (OTHER_PLAYER.includes(error.code)) await catchUp(form, error.message);
    else if (place && !place.closest("dialog:not([open])")) showText(place, error.message);
    else notify(error.message);
    // The page was behind the game, so trying again from it would be refused again.
    if (error.body?.game) await refresh();
  }
  waiting.delete(form);
  form.removeAttribute("aria-busy");
}

/**
 * @param {HTMLFormElement} form
 * @param {string} why
 */
async function catchUp(form, why) {
  form.closest("dialog")?.close();
  await refresh();
  document.getElementById("signed-out")?.focus();
  notify(why);
}

/**
 * Leaves the page. Its form stays busy meanwhile, so that a second click deals no second game.
 * @param {string} url
 * @returns {Promise<void>}
 */
export function go(url) {
  location.assign(url);
  return new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { api: call = "", confirm, go: next, stay, done } = form.dataset;
  const label = findAll("button", HTMLElement, form)[0].firstChild?.textContent ?? _("Yes");
  if (confirm && !(await confirmed(confirm, label))) return;
  const [method, path] = call.split(" ");
  const body = bodyOf(form);
  for (const [selector, step] of steps) {
    if (form.matches(selector) && !(await step(body, form))) return;
  }
  const asked = api(method, path, body).catch((error) => {
    const news = new CustomEvent("unreachable", { detail: body, cancelable: true });
    if (error.status || form.dispatchEvent(news)) throw error;
    // Whoever heard of it has taken over, and is leaving the page.
    return new Promise(() => {});
  });
  const needsSolver = body.winnable || body.level || /^\/api\/(daily$|clubs\/\w+\/deals)/.test(path);
  const answer = await (needsSolver ? showingWait(asked, "deals", notify) : asked);
  form.dispatchEvent(new CustomEvent("answered", { detail: answer }));
  if (next) {
    if (done) notifyOnNextPage(done);
    return go(next.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(answer[name])));
  }
  if (stay === undefined) {
    await refresh();
    if (document.activeElement === document.body) {
      document.getElementById("main")?.focus({ preventScroll: true });
    }
  }
  if (done) notify(done);
}

on("submit", "form[data-api]", HTMLFormElement, (form, event) => {
  event.preventDefault();
  attempt(form, () => send(form));
});
