/** The lobby's lists of rooms. */
import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { api } from "../api";
import { learnNames, type Names } from "../names";

export interface Row {
  id: number;
  creator: Address;
  status: string;
  detail: string;
  players: Address[];
  joinable: boolean;
  finished: boolean;
}

/** Kept fresh while the tab is showing. */
export function useRows<R extends Row>(route: string): R[] {
  const [rows, setRows] = useState<R[]>([]);
  useEffect(() => {
    const load = async () => {
      const listed = await api<{ rooms: R[]; names: Names }>(route).catch(() => null);
      if (!listed) return;
      learnNames(listed.names);
      setRows(listed.rooms);
    };
    load();
    const timer = setInterval(() => document.hidden || load(), 3000);
    return () => clearInterval(timer);
  }, [route]);
  return rows;
}
