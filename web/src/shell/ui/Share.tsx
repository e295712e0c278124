import { useRef, useState } from "preact/hooks";
import { encode } from "uqr";

export function QrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { border: 2 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <path d={squares} />
    </svg>
  );
}

/** A link to copy or scan. */
export function Share({ link, label }: { link: string; label: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    field.current?.select();
    // Plain HTTP has no `navigator.clipboard`.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="share">
      <QrCode link={link} />
      <div class="row">
        <input ref={field} readOnly value={link} aria-label={label} />
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </div>
    </div>
  );
}
