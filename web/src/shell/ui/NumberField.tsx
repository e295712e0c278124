import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  help?: string;
  value: number;
  onChange: (value: number) => void;
  /** Shown beside the number. */
  children?: ComponentChildren;
}

export function NumberField({ label, help, value, onChange, children }: Props) {
  const id = useId();
  return (
    <div class="setting number-field">
      <label for={id}>{label}</label>
      <div class="row">
        <input
          id={id}
          inputMode="numeric"
          value={value || ""}
          placeholder="0"
          onInput={(event) => onChange(Number(event.currentTarget.value.replace(/\D/g, "").slice(0, 12)))}
        />
        {children}
      </div>
      {help && <small>{help}</small>}
    </div>
  );
}
