interface Props {
  label: string;
  detail?: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, detail, on, onChange }: Props) {
  return (
    <label class="switch">
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        <b>{label}</b>
        {detail && <small>{detail}</small>}
      </span>
    </label>
  );
}
