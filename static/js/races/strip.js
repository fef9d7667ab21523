// Keeps a racer's seat while they look at another page, and tells them of the start.

import { find, findAll } from "../site/dom.js";
import { attend } from "./presence.js";

const strip = find("#race-strip", HTMLElement);

const stop = attend(strip.dataset.race ?? "", (race, me) => {
  if (me?.status !== "waiting" && me?.status !== "playing") {
    stop();
    strip.remove();
  } else if (race.starts_at !== null && !strip.classList.contains("started")) {
    strip.classList.add("started");
    for (const part of findAll("[data-started]", HTMLElement, strip)) {
      part.textContent = part.dataset.started ?? "";
    }
  }
});
