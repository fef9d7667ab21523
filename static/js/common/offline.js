// Only a browser that has asked for offline play loads any more of it than this.

import { OFFLINE_KEY, recall } from "./storage.js";

if (recall(OFFLINE_KEY)) void import("../offline/background.js");
