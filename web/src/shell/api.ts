/** The arcade's HTTP API. */
import pRetry from "p-retry";
import type { Problem } from "./generated";

/** The rules, the chain or the arcade said no. The message is a sentence for the player. */
export class Refused extends Error {
  constructor(
    message: string,
    /** A contract's code for its refusal. */
    readonly code?: number,
  ) {
    super(message);
  }
}

/** The arcade answered a request with an error. */
export class RefusedByArcade extends Refused {
  constructor(readonly problem: Problem) {
    super(problem.error);
  }
}

export const isProblem = (error: unknown, code: string): error is RefusedByArcade =>
  error instanceof RefusedByArcade && error.problem.code === code;

export class Offline extends Error {
  constructor(
    message = "The arcade cannot be reached.",
    readonly problem?: Problem,
  ) {
    super(message);
  }
}

/** Every request is safe to repeat, since a record or a transaction counts once. */
const RETRIES = { retries: 3, minTimeout: 250, factor: 3 };

let recorded: ((path: string) => unknown) | undefined;

/** A replay that was exported to a file has no arcade, and no present. */
export const isARecording = () => recorded !== undefined;

export function answerFromARecording(answer: (path: string) => unknown) {
  recorded = answer;
}

/** How requests get through an arcade's door. */
export const door = {
  /** What shows who the player is. */
  pass: async (): Promise<string | undefined> => undefined,
  /** Called when the arcade no longer lets this page in. */
  onShutOut: () => {},
};

/** With a body it is a POST. A file is sent as it is, and anything else as JSON. */
export async function request<T>(path: string, body?: unknown): Promise<T> {
  if (recorded) return recorded(path) as T;
  return pRetry(() => requestOnce<T>(path, body), {
    ...RETRIES,
    shouldRetry: ({ error }) => error instanceof Offline,
  });
}

export async function requestOnce<T>(path: string, body?: unknown): Promise<T> {
  const headers = new Headers();
  const pass = path === "/api/visits" ? undefined : await door.pass();
  if (pass) headers.set("parlour-pass", pass);
  if (body !== undefined)
    headers.set("content-type", body instanceof Blob ? "application/octet-stream" : "application/json");
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(path, {
      ...(body === undefined ? {} : post),
      headers,
      signal: AbortSignal.timeout(12_000),
    });
    answer = await response.json();
  } catch {
    throw new Offline();
  }
  if (response.ok) return answer as T;
  const problem = answer as Problem;
  const isOurs = typeof problem.error === "string";
  if (!isOurs) throw new Offline();
  if (response.status >= 500 || (response.status === 429 && path === "/rpc"))
    throw new Offline(problem.error, problem);
  if (problem.code === "not_invited" && body === undefined) door.onShutOut();
  throw new RefusedByArcade(problem);
}

export const api = <T>(path: string, body?: unknown) => request<T>(`/api/${path}`, body);

export const sleep = (seconds: number) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
