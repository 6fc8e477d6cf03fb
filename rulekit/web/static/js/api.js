// Requests to the server. Every refusal becomes an ApiError whose message can be shown as it is.

export class ApiError extends Error {
  /** `status` is 0 when the server cannot be reached; `body` is the refusal's JSON. */
  constructor(status, body) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

/** Send `body` as JSON, and return the JSON of the answer. An aborted `signal` throws the browser's AbortError. */
export function request(method, path, body, { signal = undefined } = {}) {
  const json =
    body === undefined ? {} : { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return exchange(path, { method, signal, ...json });
}

/** Like `post`, for a file's own bytes or text. */
export const upload = (path, body) => exchange(path, { method: "POST", body });

async function exchange(path, options) {
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new ApiError(0, { error: "The server cannot be reached. Is rulekit serve still running?" });
  }
  const answer = response.headers.get("Content-Type")?.includes("json") && text ? JSON.parse(text) : null;
  if (!response.ok)
    throw new ApiError(response.status, { error: `The server failed (${response.status}).`, ...answer });
  return answer;
}

export const get = (path, options) => request("GET", path, undefined, options);

/** Like `post`, for work that may be slow. `waiting` is called while it goes on, and returns false to stop asking. */
export async function poll(path, body, waiting) {
  for (;;) {
    const answer = await post(path, { ...body, poll: true });
    if (!answer.working) return answer;
    if (waiting() === false) return null;
  }
}

export const post = (path, body = {}, options) => request("POST", path, body, options);
