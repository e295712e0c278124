/** Between a field's value and what stands in its input. */
import type { Field } from "../arcade";

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return Array.isArray(value) ? value.join(", ") : String(value);
}

/** What is not of the field's shape is passed on as text, and the arcade says what is wrong with it. */
export function fromText(field: Pick<Field, "shape">, typed: string): unknown {
  const text = typed.trim();
  if (text === "") return undefined;
  if (field.shape === "switch") return text === "true";
  if (field.shape === "number") return numberOrText(text);
  if (field.shape === "list")
    return text
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(numberOrText);
  return text;
}

const numberOrText = (text: string) => (/^-?\d{1,15}$/.test(text) ? Number(text) : text);
