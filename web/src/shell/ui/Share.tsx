import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";

/** A link to copy or scan. */
export function Share({ link, label }: { link: string; label: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const { data, size } = encode(link, { border: 2 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const copy = () => {
    field.current?.select();
    // Plain HTTP has no `navigator.clipboard`.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="share">
      <svg
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label="The link as a QR code"
        shape-rendering="crispEdges"
      >
        <path d={squares} />
      </svg>
      <div class="row">
        <input ref={field} readOnly value={link} aria-label={label} />
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
    </div>
  );
}
