/** The controls for a selected tank. */
import type { Address } from "viem";
import { nameOf } from "../../shell/names";
import { Act } from "../../shell/room/Act";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Name, Sentence } from "../../shell/ui/Name";
import { NumberInput, useNumber } from "../../shell/ui/NumberField";
import { count } from "../../shell/words";
import type { Geometry } from "./geometry";
import { isReady, Order, threatened } from "./Order";
import type { Pilot } from "./pilot";
import type { BattleRoom, BattleView, Cell } from "./state";

/** As in orders.vy. */
const [MOVE, SHOOT] = [0, 1];

interface Props {
  room: BattleRoom;
  view: BattleView;
  shape: Geometry;
  pilot: Pilot | null;
  target: Address;
  onOffer: (target: Address) => void;
}

type Armed = Props & { pilot: Pilot };

export function Target(props: Props) {
  const { room, view, pilot, target, onOffer } = props;
  if (pilot?.alive) return <Dealings {...props} pilot={pilot} />;
  const isDead = !view.tanks[target].hearts;
  return (
    <>
      <Message>
        <Stats view={view} target={target} />
      </Message>
      <div class="buttons">
        {pilot && (
          <Act
            room={room}
            class="primary"
            label="Vote to curse"
            action={{ do: "vote", target }}
            disabled={isDead || !pilot.advice.has_a_vote}
          />
        )}
        <Button label="Bounty…" disabled={isDead} run={() => onOffer(target)} />
      </div>
    </>
  );
}

function Stats({ view, target }: Pick<Props, "view" | "target">) {
  const { hearts, points, range } = view.tanks[target];
  return (
    <span>
      <Name of={target} />: {hearts ? count(hearts, "heart") : "dead"},{" "}
      {count(points, view.pool ? "public point" : "point")}, range {range}.{" "}
    </span>
  );
}

/** The shortest walk that brings the target into range. A game with a timer allows none. */
function approach({ view, shape, pilot, target }: Armed): Cell[] | undefined {
  if (view.edition < 2 || view.settings.gap || pilot.advice.in_range.includes(target)) return undefined;
  return [...pilot.paths.values()].find(
    (path) => shape.distance(path[path.length - 1], view.tanks[target].at) <= pilot.tank.range,
  );
}

function bondWith({ view, pilot, target }: Armed): number {
  const between = view.treaties.filter((each) =>
    [target, pilot.address].every((side) => [each.offerer, each.target].includes(side)),
  );
  return between.find(({ kind, state }) => kind === "pact" && state === "in force")?.chips ?? 0;
}

function Dealings(props: Armed) {
  const { room, view, pilot, target, onOffer } = props;
  const field = useNumber("How many", 1, 1);
  const amount = field.value ?? 1;
  const { hearts } = view.tanks[target];
  const isNear = pilot.advice.in_range.includes(target);
  const walk = hearts ? approach(props) : undefined;
  const mayGive = isNear && !field.problem;
  const note = () => {
    if (pilot.advice.allies.includes(target)) return "Your pact forbids a shot.";
    if (bondWith(props)) return `A shot forfeits your bond of ${bondWith(props)}.`;
    if (walk) return threatened(view, pilot.threatsTo(walk[walk.length - 1]), "after the walk");
    return isNear ? "" : "Out of your range.";
  };
  const lastHeart = {
    title: "Give your last heart?",
    body: `Your tank dies, and ${nameOf(target)} counts as its killer.`,
    yes: "Yes, and die",
  };
  const points = {
    label: `Give ◆${amount}`,
    disabled: !mayGive || !hearts || amount > pilot.points || !isReady(pilot),
  };
  return (
    <>
      <Message isProblem={Boolean(field.problem)}>
        {field.problem ?? (
          <>
            <Stats view={view} target={target} /> <Sentence text={note()} />
          </>
        )}
      </Message>
      <div class="buttons aim">
        <NumberInput field={field} />
        <Shoot {...props} amount={field.value} walk={walk} />
      </div>
      <div class="buttons thirds">
        {view.settings.secret ? (
          <Button {...points} meaning={target} run={() => pilot.giveInSecret(target, amount)} />
        ) : (
          <Act {...points} room={room} action={{ do: "give", target, points: amount, hearts: 0 }} />
        )}
        <Order
          room={room}
          pilot={pilot}
          label={`${hearts ? "Give" : "Revive"} ♥${amount}`}
          action={{ do: "give", target, points: 0, hearts: amount }}
          confirm={amount === pilot.tank.hearts ? lastHeart : undefined}
          disabled={!mayGive || amount > pilot.tank.hearts || !pilot.advice.may_get_a_heart.includes(target)}
        />
        <Button label="Treaty…" disabled={!hearts} run={() => onOffer(target)} />
      </div>
    </>
  );
}

function Shoot(props: Armed & { amount?: number; walk?: Cell[] }) {
  const { room, view, pilot, target, amount, walk } = props;
  const { hearts } = view.tanks[target];
  const shots = view.settings.gap ? 1 : Math.max(1, Math.min(amount ?? 1, hearts));
  const shot = { do: "shoot", target, shots };
  const dead = shots === hearts ? " dead" : "";
  const bond = bondWith(props);
  const betrayal = {
    title: "Break your pact?",
    body: `${nameOf(target)} gets both bonds: ${count(2 * bond, "chip")}.`,
    yes: "Yes, shoot",
  };
  const isBarred =
    !amount || !hearts || view.cease_fire_ends !== null || pilot.advice.allies.includes(target);
  const common = { room, pilot, class: "primary", confirm: bond ? betrayal : undefined };
  if (!walk) {
    return (
      <Order
        {...common}
        label={`Shoot${dead}`}
        action={shot}
        points={shots}
        disabled={isBarred || !pilot.advice.in_range.includes(target)}
      />
    );
  }
  // In one transaction, so that nobody can answer between the two.
  const orders = [
    { verb: MOVE, amount: walk.length },
    { verb: SHOOT, target, amount: shots },
  ];
  return (
    <Order
      {...common}
      label={`Walk ${walk.length}, then shoot${dead}`}
      action={{ do: "act-together", actions: [{ do: "move", path: walk }, shot] }}
      derived={{ orders, steps: walk }}
      points={walk.length + shots}
      disabled={isBarred}
    />
  );
}
