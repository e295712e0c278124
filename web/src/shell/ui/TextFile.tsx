import { api } from "../api";
import type { Text } from "../generated";
import { complain } from "../toasts";

/** Picks a file, and gives its text. The arcade reads it, since it knows how editors and spreadsheets save. */
export function TextFile({ label, onText }: { label: string; onText: (text: string) => void }) {
  const read = (file?: File) => file && api<Text>("text", file).then(({ text }) => onText(text), complain);
  return <input type="file" aria-label={label} onChange={(event) => read(event.currentTarget.files?.[0])} />;
}
