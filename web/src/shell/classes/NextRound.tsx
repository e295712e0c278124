/** The teacher's form for a round: the game, the groups and the settings. */
import { useState } from "preact/hooks";
import type { Args } from "../abi";
import { arcade } from "../arcade";
import type { TeachersView } from "../generated";
import { useDraft } from "../opening";
import { Setting } from "../pages/Setting";
import { attempt, readFields } from "../typed";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { NumberField, useNumber } from "../ui/NumberField";
import { Switch } from "../ui/Switch";
import { count } from "../words";

/** The arcade sets these for each group. */
const NOT_THE_TEACHERS = ["guests", "guest_root", "seats", "may_stop", "starts", "lobby"];

interface Props {
  view: TeachersView;
  start: (plan: Args) => Promise<unknown>;
}

export function NextRound({ view, start }: Props) {
  const [game, setGame] = useState(view.game ?? arcade.games[0]);
  const games = arcade.games.map((value) => ({ value, label: arcade.catalogue[value].title }));
  return (
    <>
      <Choice legend="Which game?" options={games} value={game} onChange={setGame} />
      <ForAGame key={game} view={view} start={start} game={game} />
    </>
  );
}

/** The settings that the teacher has typed, over those that the game suggests, and the fields for typing them. */
function useSettings(game: string, seats: number, under: Args, prefix: string) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const wishes = { ...arcade.catalogue[game].class_wishes, seats };
  const fields =
    useDraft(game, { wishes })?.fields.filter(({ name }) => !NOT_THE_TEACHERS.includes(name)) ?? [];
  const changed = attempt(() => readFields(fields, typed));
  const draft = useDraft(game, { wishes, settings: { ...under, ...changed.value } });
  const form = (
    <div class="settings">
      {fields.map((field) => (
        <Setting
          key={field.name}
          prefix={prefix}
          field={field}
          suggested={draft?.settings[field.name]}
          typed={typed[field.name]}
          wrong={draft?.problem?.setting === field.name}
          onType={(text) => setTyped({ ...typed, [field.name]: text })}
        />
      ))}
    </div>
  );
  return {
    changed: changed.value ?? {},
    problem: changed.problem ?? draft?.problem?.text,
    about: draft?.about,
    form,
  };
}

function ForAGame({ view, start, game }: Props & { game: string }) {
  const size = useNumber("Students in a group", Math.min(4, arcade.catalogue[game].most_seats), 2);
  const [grouping, setGrouping] = useState("random");
  const [bots, setBots] = useState(false);
  const [compares, setCompares] = useState(false);
  const usual = useSettings(game, size.value ?? 2, {}, "setting");
  const other = useSettings(game, size.value ?? 2, usual.changed, "other");
  const groupings = [
    { value: "random", label: "At random" },
    ...(view.round > 0 ? [{ value: "same", label: "As last time" }] : []),
    { value: "listed", label: "As listed" },
  ];
  const present = view.students.filter(({ is_present }) => is_present).length;
  const problem = size.problem ?? usual.problem ?? (compares ? other.problem : undefined);
  const plan = {
    game,
    size: size.value,
    grouping,
    bots,
    settings: usual.changed,
    compare: compares ? other.changed : null,
  };
  return (
    <>
      <div class="row wrap">
        <NumberField field={size} />
        <Choice legend="Which groups?" options={groupings} value={grouping} onChange={setGrouping} />
      </div>
      <div>
        {arcade.bots && (
          <Switch label="House bots fill the groups that are short" on={bots} onChange={setBots} />
        )}
        <Switch label="Compare two sets of settings" on={compares} onChange={setCompares} />
      </div>
      <details>
        <summary>{compares ? "Settings for the A groups" : "Every setting"}</summary>
        {usual.form}
      </details>
      {compares && (
        <details open>
          <summary>Settings for the B groups</summary>
          {other.form}
        </details>
      )}
      <p class={problem ? "problem" : "outcome"} role="status">
        {problem ?? usual.about}
      </p>
      <Button
        class="primary"
        label={`Start round ${view.round + 1} with ${count(present, "student")}`}
        intent={plan}
        busyLabel="Dealing…"
        why={problem ?? (present === 0 && "Nobody has opened their link yet.")}
        run={() => start(plan)}
      />
    </>
  );
}
