import { useEffect, useState } from "preact/hooks";

const EVERY_MS = 1500;

/** The latest answer to something that is asked again and again, why the last try failed, and a way to put in a newer one. */
export function usePolled<T>(ask: () => Promise<T>): [T | undefined, string, (newer: T) => void] {
  const [found, setFound] = useState<T>();
  const [problem, setProblem] = useState("");
  useEffect(() => {
    let isWanted = true;
    const load = async () => {
      try {
        setFound(await ask());
        setProblem("");
      } catch (error) {
        setProblem((error as Error).message);
      }
      setTimeout(() => isWanted && load(), EVERY_MS);
    };
    load();
    return () => {
      isWanted = false;
    };
  }, []);
  return [found, problem, setFound];
}
