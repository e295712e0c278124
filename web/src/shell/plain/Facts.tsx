/** Any JSON, as a list of names and values. */
import type { Args } from "../abi";
import { now } from "../arcade";
import { Sentence } from "../ui/Name";
import { number, sentenceCase, span } from "../words";

export function Facts({ of }: { of: Args }) {
  return (
    <dl class="facts">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>
            <Sentence text={sentenceCase(name.replace(/_at$/, ""))} />
          </dt>
          <dd>
            {name.endsWith("_at") && typeof value === "number" ? <Time at={value} /> : <Value of={value} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Time({ at }: { at: number }) {
  return <>{at > now.value ? `in ${span(at - now.value)}` : `${span(now.value - at)} ago`}</>;
}

function Value({ of }: { of: unknown }) {
  if (of === null || (typeof of === "object" && Object.keys(of).length === 0)) return <>none</>;
  if (typeof of === "boolean") return <>{of ? "yes" : "no"}</>;
  if (typeof of === "number") return <>{number(of)}</>;
  if (typeof of === "string") return <Sentence text={of} />;
  if (!Array.isArray(of)) return <Facts of={of as Args} />;
  return (
    <ul>
      {of.map((item, n) => (
        <li key={n}>
          <Value of={item} />
        </li>
      ))}
    </ul>
  );
}
