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

/** A number of any size that a contract takes. One that JavaScript would round stays text. */
function readAnyNumber(label: string, text: string) {
  return /^-?\d{16,78}$/.test(text) ? text.replace(/^(-?)0+(?=\d)/, "$1") : readNumber(label, text);
}

/** A struct, or a list of lists. */
function readStructure(label: string, text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Mistyped(`${label}: that begins as JSON does, and is not JSON.`);
  }
}

/** Numbers may stand apart by spaces alone. Names may hold spaces, so they need commas. */
export function readList(label: string, typed: string, holdsPlayers: boolean): (number | string)[] {
  const parts = tidy(typed).split(holdsPlayers ? /[,;\n]/ : /[\s,;/%]+/);
  const items = parts.map((part) => part.trim()).filter(Boolean);
  return holdsPlayers ? items : items.map((item) => readAnyNumber(label, item));
}

type Shape = Pick<FormField, "name" | "shape" | "is_time" | "holds_players">;

/** Undefined is for a field that was left empty. The arcade reads a time such as "30m". */
export function readField(field: Shape, typed: string): unknown {
  const [label, text] = [sentenceCase(field.name), tidy(typed)];
  if (text === "") return undefined;
  if (field.shape === "switch") return text === "true";
  if (text.startsWith("{") || (field.shape === "list" && text.startsWith("[")))
    return readStructure(label, text);
  if (field.shape === "list") return readList(label, text, field.holds_players);
  if (field.is_time && !WHOLE.test(text)) return text;
  return field.shape === "number" ? readAnyNumber(label, text) : text;
}

/** The values of the fields in which something has been typed. */
export function readFields(fields: Shape[], typed: Record<string, string>): Record<string, unknown> {
  const entries = fields.map((field) => [field.name, readField(field, typed[field.name] ?? "")]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value);
  const isFlat = Array.isArray(value) && value.every((item) => typeof item !== "object");
  return isFlat ? value.join(", ") : JSON.stringify(value);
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
