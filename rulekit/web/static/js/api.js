// Requests to the server. Every refusal becomes an ApiError whose message can be shown as it is.

export class ApiError extends Error {
  /** `status` is 0 when the server cannot be reached; `body` is the refusal's JSON. */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

const bearing = (key) => (key ? { Authorization: `Bearer ${key}` } : {});

/**
 * Send `body` as JSON, and return the JSON of the answer. An aborted `signal` throws the browser's AbortError.
 * `key` is one of a room's.
 */
export function request(method, path, body, { signal = undefined, key = undefined } = {}) {
  const headers = { ...bearing(key), ...(body !== undefined && { "Content-Type": "application/json" }) };
  return exchange(path, { method, signal, headers, body: JSON.stringify(body) });
}

/** Fetch a file with one of a room's keys, and return its `text` and `headers`. */
export const fetchFile = (path, key) => fetchText(path, { headers: bearing(key) });

/** Like `post`, for a file's own bytes or text. */
export const upload = (path, body) => exchange(path, { method: "POST", body });

const jsonOf = ({ headers, text }) => (headers.get("Content-Type")?.includes("json") && text ? JSON.parse(text) : null);

const exchange = async (path, options) => jsonOf(await fetchText(path, options));

async function fetchText(path, options) {
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new ApiError(0, { error: "The server cannot be reached. Is rulekit serve still running?" });
  }
  const answer = { headers: response.headers, text };
  if (!response.ok)
    throw new ApiError(response.status, { error: `The server failed (${response.status}).`, ...jsonOf(answer) });
  return answer;
}

export const get = (path, options) => request("GET", path, undefined, options);

/** Like `post`, for work that may be slow. `waiting` is called while it goes on, and returns false to stop asking. */
export async function poll(path, body, waiting, options) {
  for (;;) {
    const answer = await post(path, { ...body, poll: true }, options);
    if (!answer.working) return answer;
    if (waiting() === false) return null;
  }
}

export const post = (path, body = {}, options) => request("POST", path, body, options);
