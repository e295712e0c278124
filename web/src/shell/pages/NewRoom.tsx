/** The form for a new room: a few wishes, from which the arcade suggests every setting. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Args } from "../abi";
import { arcade } from "../arcade";
import { shortOf } from "../chips";
import { editionOf } from "../contracts";
import type { FormField } from "../generated";
import { withNames } from "../names";
import { openRoom, priceOf, type Setup, useDraft } from "../opening";
import { attempt, readFields } from "../typed";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Switch";
import { count, sentenceCase } from "../words";
import { Setting } from "./Setting";

interface Props {
  game: string;
  /** Its `settings` are those that `children` ask for themselves. */
  setup: Setup;
  /** What is wrong with one of the fields in `children`. */
  problem?: string;
  /** Settings that follow from the wishes alone. */
  unlisted?: string[];
  /** For a game that offers the original's rules: that game's name, and how it differs. */
  original?: { name: string; means: string };
  /** Whether the list of every setting starts open. */
  listed?: boolean;
  /** Shown above the summary, given the settings as the arcade has read them. */
  showMore?: (settings: Args) => ComponentChildren;
  children?: ComponentChildren;
}

export function NewRoom(props: Props) {
  const { game, unlisted = [], original, listed, children } = props;
  const { title, noun, opening_pays } = arcade.catalogue[game];
  const edition = editionOf(game);
  const own = props.setup.settings ?? {};
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [isOriginal, setOriginal] = useState(false);
  const [named, setNamed] = useState("");
  const fields = useRef<FormField[]>([]);
  const changed = attempt(() => readFields(fields.current, typed));
  const setup = {
    ...props.setup,
    title: named.trim(),
    wishes: { ...props.setup.wishes, original: isOriginal },
    settings: { ...changed.value, ...own },
  };
  const draft = useDraft(game, setup);
  fields.current = draft?.fields ?? [];
  const price = draft ? priceOf(draft) : 0;
  const problem = props.problem ?? changed.problem ?? draft?.problem?.text ?? shortOf(price);
  const isWrong = (field: FormField) =>
    draft?.problem?.setting === field.name ||
    Boolean(changed.problem?.startsWith(`${sentenceCase(field.name)}:`));
  return (
    <form class="panel new-room" noValidate>
      <h1>
        New {noun} <small>{title}</small>
      </h1>
      {children}
      <div class="setting">
        <label for="room-title">A title, if you like</label>
        <input
          id="room-title"
          maxLength={60}
          autocomplete="off"
          value={named}
          onInput={(event) => setNamed(event.currentTarget.value)}
        />
      </div>
      {original && (
        <Switch
          label={`Play the original, ${original.name}`}
          detail={original.means}
          on={isOriginal}
          onChange={setOriginal}
        />
      )}
      {draft && (
        <details open={listed}>
          <summary>Every setting</summary>
          <div class="settings">
            {draft.fields
              .filter((field) => field.since_edition <= edition.number)
              .filter((field) => !(field.name in own) && !unlisted.includes(field.name))
              .map((field) => (
                <Setting
                  key={field.name}
                  field={field}
                  suggested={draft.settings[field.name]}
                  typed={typed[field.name]}
                  wrong={isWrong(field)}
                  onType={(text) => setTyped({ ...typed, [field.name]: text })}
                />
              ))}
          </div>
        </details>
      )}
      {draft && !problem && props.showMore?.(draft.settings)}
      <p class={problem ? "problem" : "outcome"} role="status">
        {problem ? inTheFormsWords(problem, fields.current) : draft?.about}
        {!problem && draft?.cost ? (
          <b>
            {" "}
            Your {count(draft.cost, "chip")} {opening_pays}.
          </b>
        ) : null}
      </p>
      <Button
        class="primary"
        submits
        label={draft?.seat_cost ? `Open the ${noun} and take a seat` : `Open the ${noun}`}
        cost={price}
        busyLabel="Opening…"
        disabled={!draft?.isCurrent || Boolean(problem)}
        run={() => openRoom(game, setup, price)}
      />
    </form>
  );
}

/** The arcade names a setting as a program would. */
function inTheFormsWords(problem: string, fields: FormField[]) {
  const named = fields.find(({ name }) => problem.startsWith(`${name} `) || problem.startsWith(`${name}:`));
  return withNames(named ? sentenceCase(named.name) + problem.slice(named.name.length) : problem);
}
