/** What this browser keeps, by deployment and with the version of its format. */
import { arcade } from "./arcade";

const full = (name: string) => `parlour/1/${arcade.id}/${name}`;

export function recall<T>(name: string, otherwise: T): T {
  try {
    return JSON.parse(localStorage.getItem(full(name)) ?? "") as T;
  } catch {
    return otherwise;
  }
}

/** False if the browser will not keep it, as in some private windows. */
export function remember(name: string, value: unknown): boolean {
  try {
    localStorage.setItem(full(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
