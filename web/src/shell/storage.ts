/** What this browser keeps, by deployment and with the version of its format. */
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { arcade } from "./arcade";

const full = (name: string) => `parlour/1/${arcade.id}/${name}`;

export function recall<T>(name: string, otherwise: T): T {
  try {
    return JSON.parse(localStorage.getItem(full(name)) ?? "") as T;
  } catch {
    return otherwise;
  }
}

let isClosed = false;

/** Keeps nothing more until the page loads again, so that what is saved on leaving cannot undo a sign-out. */
export function closeTheStorage() {
  isClosed = true;
}

/** False if the browser will not keep it, as in some private windows. */
export function remember(name: string, value: unknown): boolean {
  if (isClosed) return false;
  try {
    localStorage.setItem(full(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const forgetStored = (name: string) => localStorage.removeItem(full(name));

export function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(full("")) ? [key.slice(full("").length)] : [],
    );
  } catch {
    return [];
  }
}

/** State that outlives the page, on this device. `name` must not change while the component is showing. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall(name, initial));
  const keep = (next: T) => {
    remember(name, next);
    setValue(next);
  };
  return [value, keep];
}

/** A switch that the whole page shares. It is read when first used, since the arcade must be known by then. */
export function keptSwitch(name: string, initial: boolean) {
  const chosen = signal<boolean | null>(null);
  return {
    isOn: () => chosen.value ?? recall(name, initial),
    set(on: boolean) {
      remember(name, on);
      chosen.value = on;
    },
  };
}
