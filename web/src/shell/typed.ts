/** Reading what people type for a number, a time or a list. Each error names the field. */
import type { FormField } from "./generated";
import { sentenceCase } from "./words";

export class Mistyped extends Error {}

/** Plain digits, or groups of three with commas, spaces or apostrophes between. */
const WHOLE = /^-?(\d{1,15}|\d{1,3}([,\s'’_]\d{3}){1,4})$/;

/** Phones may give full-width digits and a true minus. */
const tidy = (typed: string) => typed.normalize("NFKC").replace("−", "-").trim();

export function readNumber(label: string, typed: string): number {
  const text = tidy(typed);
  if (text === "") throw new Mistyped(`${label}: give a number.`);
  if (!WHOLE.test(text)) throw new Mistyped(`${label}: "${text.slice(0, 20)}" is not a whole number.`);
  return Number(text.replace(/[^\d-]/g, ""));
}

/** Numbers may stand apart by spaces alone. Names may hold spaces, so they need commas. */
export function readList(label: string, typed: string, holdsPlayers: boolean): (number | string)[] {
  const parts = tidy(typed).split(holdsPlayers ? /[,;\n]/ : /[\s,;/%]+/);
  const items = parts.map((part) => part.trim()).filter(Boolean);
  return holdsPlayers ? items : items.map((item) => readNumber(label, item));
}

type Shape = Pick<FormField, "name" | "shape" | "is_time" | "holds_players">;

/** Undefined is for a field that was left empty. The arcade reads a time such as "30m". */
export function readField(field: Shape, typed: string): unknown {
  const [label, text] = [sentenceCase(field.name), tidy(typed)];
  if (text === "") return undefined;
  if (field.shape === "switch") return text === "true";
  if (field.shape === "list") return readList(label, text, field.holds_players);
  if (field.is_time && !WHOLE.test(text)) return text;
  return field.shape === "number" ? readNumber(label, text) : text;
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return Array.isArray(value) ? value.join(", ") : String(value);
}

/** The value, or else what is wrong with it. */
export function attempt<T>(
  read: () => T,
): { value: T; problem?: undefined } | { value?: undefined; problem: string } {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof Mistyped) return { problem: error.message };
    throw error;
  }
}
