import { useEffect, useState } from "preact/hooks";
import { api } from "./api";

/** What a route gives, or why it cannot. Neither is there until the present route has answered. */
export function useFetched<T>(route: string): { found?: T; problem?: string } {
  const [answer, setAnswer] = useState<{ route: string; found?: T; problem?: string }>();
  useEffect(() => {
    let isWanted = true;
    api<T>(route).then(
      (found) => isWanted && setAnswer({ route, found }),
      (error) => isWanted && setAnswer({ route, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [route]);
  return answer?.route === route ? answer : {};
}
