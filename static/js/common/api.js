// Calls to the server's JSON API.

import { _, language } from "./messages.js";

export const UNREACHABLE = _("The server cannot be reached. Check your connection.");

/** A call that failed. `status` is 0 when no answer came, or none from our own server. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {any} body
   * @param {number} [retryAfter] seconds
   */
  constructor(status, body, retryAfter = 0) {
    super(body?.error?.message ?? UNREACHABLE);
    this.status = status;
    /** @type {string} */
    this.code = body?.error?.code ?? "unreachable";
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** Whether the same call may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] sent as JSON, or as it is if it is a Blob
 * @param {RequestInit} [init]
 * @returns {Promise<any>} the answer's JSON, or null if it has none
 */
export function api(method, path, body, init = {}) {
  return call(method, path, body, init, async (response) => (response.status === 204 ? null : response.json()));
}

/**
 * For a call whose answer is a file.
 * @param {string} method
 * @param {string} path
 * @param {object} body
 * @returns {Promise<File>}
 */
export function download(method, path, body) {
  return call(method, path, body, {}, async (response) => {
    const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
    if (!name) throw new Error("The answer is not our file");
    return new File([await response.blob()], name);
  });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object | undefined} body
 * @param {RequestInit} init
 * @param {(response: Response) => Promise<any>} read for an answer that is no refusal
 */
async function call(method, path, body, init, read) {
  const raw = body === undefined || body instanceof Blob;
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: { "Patience-Language": language, ...(raw ? {} : { "Content-Type": "application/json" }) },
      ...init,
    });
    answer = await (response.ok ? read(response) : response.json());
  } catch {
    // No answer, or the page of a proxy or a Wi-Fi sign-in, whose status says nothing of our call.
    throw new ApiError(0, null);
  }
  if (response.ok) return answer;
  if (typeof answer?.error?.code !== "string") throw new ApiError(0, null);
  throw new ApiError(response.status, answer, Number(response.headers.get("Retry-After")));
}
