/** The arcade's HTTP API. */

/** The rules, the chain or the arcade said no. The message is a sentence for the player. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly code?: number,
  ) {
    super(message);
  }
}

export class Offline extends Error {
  constructor(message = "The arcade cannot be reached.") {
    super(message);
  }
}

/** Seconds before each further try. Every request is safe to repeat: a record or a transaction counts once. */
const RETRIES = [0.2, 1, 2];

let recorded: ((path: string) => unknown) | undefined;

/** A replay that was exported to a file has no arcade, and no present. */
export const isARecording = () => recorded !== undefined;

export function answerFromARecording(answer: (path: string) => unknown) {
  recorded = answer;
}

/** With a body it is a POST. A file is sent as it is, and anything else as JSON. */
export async function request<T>(path: string, body?: unknown): Promise<T> {
  if (recorded) return recorded(path) as T;
  for (const pause of RETRIES) {
    try {
      return await requestOnce<T>(path, body);
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
      await sleep(pause);
    }
  }
  return requestOnce<T>(path, body);
}

async function requestOnce<T>(path: string, body?: unknown): Promise<T> {
  const post = {
    method: "POST",
    headers: { "content-type": body instanceof Blob ? "application/octet-stream" : "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  let response: Response;
  let answer: T & { error?: string };
  try {
    response = await fetch(path, {
      ...(body === undefined ? {} : post),
      signal: AbortSignal.timeout(12_000),
    });
    answer = await response.json();
  } catch {
    throw new Offline();
  }
  if (response.status >= 500 || (response.status === 429 && path === "/rpc")) throw new Offline(answer.error);
  if (!response.ok) throw new Refused(answer.error ?? "The arcade refused that.");
  return answer;
}

export const api = <T>(path: string, body?: unknown) => request<T>(`/api/${path}`, body);

export const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
