import type { FormField } from "../generated";
import { ADDRESS, nameOf } from "../names";
import { standInName } from "../player";
import { asText } from "../typed";
import { sentenceCase, span } from "../words";

interface Props {
  /** For its id, where a page has two of it. */
  prefix?: string;
  field: FormField;
  suggested: unknown;
  /** An empty text goes back to the suggestion. */
  typed?: string;
  wrong: boolean;
  onType: (text: string) => void;
}

/** A player with no name stays an address, which the form can read back. */
function readable(address: string) {
  return nameOf(address) === standInName(address) ? address : nameOf(address);
}

export function Setting({ prefix = "setting", field, suggested, typed, wrong, onType }: Props) {
  const id = `${prefix}-${field.name}`;
  const common = { id, "aria-invalid": wrong, "aria-describedby": `${id}-help` };
  const shown = asText(suggested).replace(new RegExp(ADDRESS, "g"), readable);
  const input = () => {
    if (field.shape === "switch") {
      return (
        <input
          {...common}
          type="checkbox"
          checked={(typed ?? shown) === "true"}
          onChange={(event) => onType(String(event.currentTarget.checked))}
        />
      );
    }
    if (field.choices.length) {
      return (
        <select {...common} value={typed ?? shown} onChange={(event) => onType(event.currentTarget.value)}>
          {field.choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    }
    return (
      <input
        {...common}
        inputMode={field.shape === "number" && !field.is_time ? "numeric" : "text"}
        value={typed ?? shown}
        placeholder={shown}
        onInput={(event) => onType(event.currentTarget.value)}
      />
    );
  };
  return (
    <div class="setting">
      <label for={id}>{sentenceCase(field.name)}</label>
      {input()}
      <small id={`${id}-help`}>
        {field.help}
        {field.is_time && Number(suggested) >= 60 && ` That is ${span(Number(suggested))}.`}
        {field.is_time && " You can also write 30m or 1d."}
      </small>
    </div>
  );
}
