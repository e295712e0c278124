import { signal } from "@preact/signals";

const toast = signal<{ text: string; bad: boolean } | null>(null);
let expiry: ReturnType<typeof setTimeout>;

function show(text: string, bad: boolean) {
  toast.value = { text, bad };
  clearTimeout(expiry);
  expiry = setTimeout(() => (toast.value = null), bad ? 8000 : 3500);
}

export const tell = (text: string) => show(text, false);
export const complain = (error: unknown) =>
  show(error instanceof Error ? error.message : String(error), true);

export function Toasts() {
  return (
    <div class="toasts" role="alert">
      {toast.value && (
        <button
          type="button"
          class={toast.value.bad ? "toast bad" : "toast"}
          onClick={() => (toast.value = null)}
        >
          {toast.value.text}
        </button>
      )}
    </div>
  );
}
