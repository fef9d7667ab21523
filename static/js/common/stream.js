// Server-sent events. A browser allows six connections to a server, so a tab holds one stream,
// and only while it is visible. A stream can die, or be held up by a proxy, with no error: while
// not even its heartbeat comes, the state is polled and the stream opened anew.

import { api } from "./api.js";
import { language } from "./messages.js";

const WATCH_MS = 1500;
const FIRST_EVENT_MS = 3000;
// Two of the server's heartbeats, and some slack.
const SILENCE_MS = 7000;
const RETRY_MS = 2000;
const GIVE_UP_MS = 10_000;

/**
 * Calls `receive` with the present state, and with each later one.
 * @param {string} path of the stream; without its `/events`, that of the state
 * @param {(state: any) => void} receive
 * @param {() => void} [onRefused] a stream does not tell why: an ordinary call does
 * @returns {() => void} stops following
 */
export function follow(path, receive, onRefused) {
  const statePath = path.replace(/\/events$/, "");
  /** @type {EventSource | undefined} */
  let source;
  /** @type {AbortController | undefined} the poll that is under way */
  let polling;
  let [retry, watch, reopenAt, pollFrom] = [0, 0, 0, 0];
  let isRefused = false;
  let lastPolled = "";
  const listening = new AbortController();

  function close() {
    clearTimeout(retry);
    source?.close();
  }

  function open() {
    close();
    reopenAt = performance.now() + GIVE_UP_MS;
    // A stream can send no header.
    const opened = (source = new EventSource(`${path}?heartbeat=true&lang=${language}`));
    opened.onopen = () => (isRefused = false);
    opened.addEventListener("heartbeat", trust);
    opened.onmessage = (event) => {
      trust();
      // Its answer could be older than this event.
      polling?.abort();
      lastPolled = "";
      receive(JSON.parse(event.data));
    };
    // The browser reconnects by itself, except after an error status.
    opened.onerror = () => {
      if (opened.readyState !== EventSource.CLOSED) return;
      retry = setTimeout(open, RETRY_MS);
      if (!isRefused) onRefused?.();
      isRefused = true;
    };
  }

  function trust() {
    pollFrom = reopenAt = performance.now() + SILENCE_MS;
  }

  async function poll() {
    const asking = (polling = new AbortController());
    const late = setTimeout(() => asking.abort(), GIVE_UP_MS);
    const { signal } = asking;
    const state = await api("GET", statePath, undefined, { signal }).catch(() => null);
    clearTimeout(late);
    polling = undefined;
    const text = JSON.stringify(state);
    if (!state || signal.aborted || text === lastPolled) return;
    lastPolled = text;
    receive(state);
  }

  function pause() {
    clearInterval(watch);
    polling?.abort();
    close();
  }

  function resume() {
    pause();
    if (document.hidden) return;
    lastPolled = "";
    pollFrom = performance.now() + FIRST_EVENT_MS;
    open();
    watch = setInterval(() => {
      if (performance.now() >= reopenAt) open();
      if (performance.now() >= pollFrom && !polling) void poll();
    }, WATCH_MS);
  }

  const { signal } = listening;
  document.addEventListener("visibilitychange", resume, { signal });
  addEventListener("online", resume, { signal });
  addEventListener("pageshow", (event) => event.persisted && resume(), { signal });
  addEventListener("pagehide", pause, { signal });
  resume();
  return () => {
    listening.abort();
    pause();
  };
}
