import { useState } from "preact/hooks";
import type { Field } from "../arcade";
import { withNames } from "../ui/Name";
import { sentenceCase, span } from "../words";

interface Props {
  field: Field;
  suggested: unknown;
  wrong: boolean;
  /** Undefined goes back to the suggestion. */
  onChange: (value: unknown) => void;
}

const scalar = (text: string) => (/^-?\d+$/.test(text) ? Number(text) : text);

export function Setting({ field, suggested, wrong, onChange }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const id = `setting-${field.name}`;
  const common = { id, "aria-invalid": wrong, "aria-describedby": `${id}-help` };
  const isList = Array.isArray(suggested);
  const shown = withNames(isList ? suggested.join(", ") : String(suggested ?? ""));
  const type = (text: string) => {
    setTyped(text);
    const parts = text.split(",").map((part) => scalar(part.trim()));
    onChange(text.trim() === "" ? undefined : isList ? parts : scalar(text.trim()));
  };
  return (
    <div class="setting">
      <label for={id}>{sentenceCase(field.name)}</label>
      {typeof suggested === "boolean" ? (
        <input
          {...common}
          type="checkbox"
          checked={suggested}
          onChange={(e) => onChange(e.currentTarget.checked)}
        />
      ) : field.choices.length ? (
        <select {...common} value={shown} onChange={(event) => onChange(event.currentTarget.value)}>
          {field.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          inputMode={field.shape === "number" && !field.is_time ? "numeric" : "text"}
          value={typed ?? shown}
          placeholder={shown}
          onInput={(event) => type(event.currentTarget.value)}
        />
      )}
      <small id={`${id}-help`}>
        {field.help}
        {field.is_time && Number(suggested) >= 60 && ` That is ${span(Number(suggested))}.`}
        {field.is_time && " You can also write 30m or 1d."}
      </small>
    </div>
  );
}
