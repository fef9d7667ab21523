// Calls to the server's JSON API.

/** A call that failed. `status` is 0 when no answer came, or none from our own server. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {any} body
   * @param {number} [retryAfter] seconds
   */
  constructor(status, body, retryAfter = 0) {
    super(body?.error?.message ?? "The server cannot be reached. Check your connection.");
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
export async function api(method, path, body, init = {}) {
  const raw = body === undefined || body instanceof Blob;
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      body: raw ? body : JSON.stringify(body),
      headers: raw ? {} : { "Content-Type": "application/json" },
      ...init,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // No answer, or the page of a proxy or a Wi-Fi sign-in, whose status says nothing of our call.
    throw new ApiError(0, null);
  }
  if (response.ok) return answer;
  if (typeof answer?.error?.code !== "string") throw new ApiError(0, null);
  throw new ApiError(response.status, answer, Number(response.headers.get("Retry-After")));
}
