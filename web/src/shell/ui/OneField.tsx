import { useState } from "preact/hooks";

interface Props {
  id: string;
  label: string;
  button: string;
  initial?: string;
  maxLength?: number;
  mayBeEmpty?: boolean;
  secret?: "new-password" | "current-password";
  submit: (text: string) => Promise<unknown>;
}

/** A form of one field, which shows why it was refused. */
export function OneField({ id, label, button, initial = "", maxLength, mayBeEmpty, secret, submit }: Props) {
  const [text, setText] = useState(initial);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setProblem("");
    await submit(text).catch((error) => setProblem(error.message));
    setBusy(false);
  };
  return (
    <form class="one-field" onSubmit={onSubmit}>
      <label for={id}>{label}</label>
      <div class="row">
        <input
          id={id}
          type={(secret ? "password" : "text") as "text"}
          required={!mayBeEmpty}
          autocomplete={secret ?? "off"}
          maxLength={maxLength}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="primary" aria-disabled={busy} data-off={busy}>
          {button}
        </button>
      </div>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
