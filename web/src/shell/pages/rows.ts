/** Lists of rooms, which the arcade filters and pages. */
import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { api } from "../api";
import { learnNames, type Names } from "../names";
import type { Part } from "../stream/news";
import { hostsActs } from "../stream/tab";
import { isVisible } from "../visible";

export interface Row {
  id: number;
  creator: Address;
  title: string;
  status: string;
  detail: string;
  players: Address[];
  joinable: boolean;
  finished: boolean;
}

/** `unread` is by writer. */
export type OwnRow = Row & Part & { until: number | null; unread: Record<Address, number> };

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
      const found = await api<Listed<R> & { names: Names }>(route).catch(() => null);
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
