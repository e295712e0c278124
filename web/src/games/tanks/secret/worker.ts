/** Runs the prover off the main thread, so that the board stays smooth. */
import * as prover from "./prover";

export type Prover = typeof prover;

self.onmessage = ({
  data: { name, args },
  ports: [reply],
}: MessageEvent<{ name: keyof Prover; args: unknown[] }>) => {
  const work = { ...prover }[name] as (...args: unknown[]) => unknown;
  try {
    reply.postMessage({ result: work(...args) });
  } catch (error) {
    reply.postMessage({ error });
  }
};
