/** Lists of rooms, which the arcade filters and pages. */
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { Named, Row } from "../generated";
import { learnNames } from "../names";
import { hostsActs } from "../stream/tab";
import { isVisible } from "../visible";

export interface Listed<R> {
  rooms: R[];
  more: boolean;
}

/** Kept fresh while the tab is showing, and read again at once when `changed` does. */
export function useRows<R extends Row>(
  route: string,
  everySeconds: number,
  changed?: unknown,
): Listed<R> | undefined {
  const [listed, setListed] = useState<Listed<R>>();
  useEffect(() => {
    if (!isVisible.value) return;
    let isWanted = true;
    const load = async () => {
      const found = await api<Listed<R> & Named>(route).catch(() => null);
      if (!found || !isWanted) return;
      learnNames(found.names);
      setListed(found);
    };
    load();
    const timer = setInterval(load, everySeconds * 1000);
    return () => {
      isWanted = false;
      clearInterval(timer);
    };
  }, [route, isVisible.value, hostsActs.value, changed]);
  return listed;
}
