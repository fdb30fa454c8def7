// Calls to the server. Keys travel in a header and live in a link's fragment, never in a path.

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 when the server could not be reached.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 */
export async function request(token, method, path, body, signal) {
  const isFile = body instanceof Blob;
  const headers = {
    Authorization: `Bearer ${encodeURIComponent(token)}`,
    "Content-Type": isFile ? "application/octet-stream" : "application/json",
  };
  const response = await fetch(path, {
    method,
    headers,
    signal,
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Refusal("Rulekeeper cannot be reached. Is it still running?", 0);
  });
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Refusal(said.error ?? `The server said ${response.status}.`, response.status);
}

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(token, method, path, body, signal) {
  return (await request(token, method, path, body, signal)).json();
}

/** The host's secret: from the link that the server printed, and remembered after that. */
export function hostSecret() {
  const given = /^#host=([\w-]+)/.exec(location.hash);
  if (given) {
    localStorage.setItem("host", given[1]);
    history.replaceState(null, "", location.pathname + location.search);
  }
  return localStorage.getItem("host") ?? "";
}

/**
 * @param {string} method
 * @param {string} path Under /api/host.
 * @param {unknown} [body]
 */
export function host(method, path, body) {
  return call(hostSecret(), method, `/api/host${path}`, body);
}

/** `crypto.randomUUID` is missing on a home network's plain HTTP. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
