import { useState } from "preact/hooks";
import { Dialog } from "./Dialog";

interface Props {
  label: string;
  question: string;
  consequence: string;
  onConfirm: () => unknown;
}

/** A button for what cannot be undone. It asks first. */
export function Confirm({ label, question, consequence, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  const confirm = () => {
    setAsking(false);
    onConfirm();
  };
  return (
    <>
      <button type="button" class="link" onClick={() => setAsking(true)}>
        {label}…
      </button>
      {asking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <p>{consequence}</p>
          <div class="row">
            <button type="button" class="grow" onClick={() => setAsking(false)}>
              No, go back
            </button>
            <button type="button" class="primary grow" onClick={confirm}>
              Yes, {label.toLowerCase()}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
