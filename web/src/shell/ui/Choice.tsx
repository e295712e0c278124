export interface Option<T> {
  value: T;
  label: string;
  detail?: string;
}

interface Props<T> {
  legend: string;
  options: Option<T>[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T>({ legend, options, value, onChange }: Props<T>) {
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option.label}>
          <input
            type="radio"
            name={legend}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          <span>
            <b>{option.label}</b>
            {option.detail && <small>{option.detail}</small>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
