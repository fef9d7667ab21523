// Moments in the reader's own time zone.

import { locale } from "../common/messages.js";
import { findAll } from "./dom.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const STYLES = {
  moment: { dateStyle: "medium", timeStyle: "short" },
  day: { dateStyle: "medium" },
  hour: { timeStyle: "short" },
};
/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

export function localiseTimes() {
  for (const time of findAll("time[data-style]", HTMLTimeElement)) {
    const style = time.dataset.style ?? "moment";
    formats[style] ??= new Intl.DateTimeFormat(locale, STYLES[style]);
    time.textContent = formats[style].format(new Date(time.dateTime));
  }
}
