/** The controls for a selected tank. */
import type { Address } from "viem";
import { now } from "../../shell/arcade";
import { nameOf } from "../../shell/names";
import { Act, givingUp } from "../../shell/room/Act";
import { Message } from "../../shell/room/Message";
import { Button } from "../../shell/ui/Button";
import { Name, Sentence } from "../../shell/ui/Name";
import { NumberInput, useNumber } from "../../shell/ui/NumberField";
import { count } from "../../shell/words";
import type { Geometry } from "./geometry";
import { Order, obstacleTo, Reloading, threatened } from "./Order";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, type Cell, hasFullFairPlay } from "./state";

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
  const ifDead = !view.tanks[target].hearts && "That tank is dead.";
  const isAJuror = pilot && pilot.address in view.jurors;
  const noVote = pilot && !pilot.advice.has_a_vote && wordsForAJuror(view, pilot);
  return (
    <>
      <Message>
        <Stats view={view} target={target} />
        {isAJuror && noVote && <Sentence text={noVote} />}
      </Message>
      <div class="buttons">
        {isAJuror && (
          <Act
            room={room}
            class="primary"
            label="Vote to curse"
            action={{ do: "vote", target }}
            why={ifDead || noVote}
          />
        )}
        <Button label="Bounty…" why={ifDead} run={() => onOffer(target)} />
      </div>
    </>
  );
}

export function wordsForAJuror(view: BattleView, { address, advice }: Pilot) {
  if (advice.has_a_vote) return "You sit on the jury now. Tap a living tank to vote against it.";
  if (advice.has_voted)
    return `You voted to curse ${view.jurors[address]}, and vote again in the next epoch.`;
  return "You sit on the jury now, and vote from the next epoch.";
}

function Stats({ view, target }: Pick<Props, "view" | "target">) {
  const { hearts, points, range } = view.tanks[target];
  return (
    <span>
      <Name of={target} />: {hearts ? count(hearts, "heart") : "dead"},{" "}
      {count(points, view.pool ? "open point" : "point")}, range {range}
      {view.absent.includes(target) && ", absent"}.{" "}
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

const bondWith = ({ pilot, target }: Armed) => pilot.advice.bonds[target] ?? 0;

const OUT_OF_RANGE = "Out of your range.";

/** Why the target cannot be given so many hearts, if it cannot. */
function obstacleToHearts({ view, pilot, target }: Armed, hearts: number) {
  if (!pilot.advice.in_range.includes(target)) return OUT_OF_RANGE;
  if (view.is_endgame) return "No heart is given in the endgame.";
  if (view.resigned.includes(target)) return "It has resigned for good.";
  if (view.owing_loot.includes(target))
    return "Its player must first come online, to hand over its sealed points.";
  if (!view.tanks[target].hearts && !view.may_revive) return "It is too late to revive a tank.";
  return hearts > pilot.tank.hearts && `You have only ${count(pilot.tank.hearts, "heart")}.`;
}

function Dealings(props: Armed) {
  const { room, view, pilot, target, onOffer } = props;
  const field = useNumber("How many", 1, 1);
  const amount = field.value ?? 1;
  const { hearts } = view.tanks[target];
  const isNear = pilot.advice.in_range.includes(target);
  const walk = hearts && !bondWith(props) ? approach(props) : undefined;
  const ifDead = !hearts && "That tank is dead.";
  const note = () => {
    if (!hearts) return obstacleToHearts(props, 1) || "A heart revives it.";
    if (pilot.advice.allies.includes(target)) return "Your pact forbids a shot.";
    if (bondWith(props)) return `A shot forfeits your bond of ${bondWith(props)}.`;
    if (walk) return threatened(view, pilot.threatsTo(walk[walk.length - 1]), "after the walk");
    return isNear ? "" : OUT_OF_RANGE;
  };
  const lastHeart = amount === pilot.tank.hearts && {
    ...givingUp(view),
    confirm: {
      title: "Give your last heart?",
      body: `Your tank dies, and ${nameOf(target)} counts as its killer.`,
      yes: "Yes, and die",
    },
  };
  const points = {
    label: `Give ◆${amount}`,
    why: field.problem || ifDead || (!isNear && OUT_OF_RANGE) || obstacleTo(pilot, amount),
  };
  return (
    <>
      <Message isProblem={Boolean(field.problem)}>
        {field.problem ?? (
          <>
            {now.value < pilot.advice.ready_at && <Reloading until={pilot.advice.ready_at} />}
            <Stats view={view} target={target} /> <Sentence text={note()} />
          </>
        )}
      </Message>
      <div class="buttons orders">
        <NumberInput field={field} />
        <Shoot {...props} amount={amount} walk={walk} why={field.problem || ifDead} />
        {view.settings.secret ? (
          <Button {...points} meaning={target} run={() => pilot.giveInSecret(target, amount)} />
        ) : (
          <Act {...points} room={room} action={{ do: "give", target, points: amount, hearts: 0 }} />
        )}
        <Order
          {...lastHeart}
          room={room}
          pilot={pilot}
          label={`${hearts ? "Give" : "Revive"} ♥${amount}`}
          action={{ do: "give", target, points: 0, hearts: amount }}
          why={field.problem || obstacleToHearts(props, amount) || (lastHeart ? lastHeart.why : null)}
        />
        <Button label="Treaty…" why={ifDead} run={() => onOffer(target)} />
      </div>
    </>
  );
}

function Shoot(props: Armed & { amount: number; walk?: Cell[]; why: string | false }) {
  const { room, view, pilot, target, amount, walk } = props;
  const { hearts } = view.tanks[target];
  const shots = view.settings.gap ? 1 : Math.max(1, Math.min(amount, hearts));
  const bond = bondWith(props);
  const shot = { do: "shoot", target, shots, ...(bond > 0 && hasFullFairPlay(view) && { forfeit: bond }) };
  const once = view.settings.gap && amount > 1 ? " once" : "";
  const how = shots === hearts ? " dead" : once;
  const betrayal = {
    title: "Break your pact?",
    body: `${nameOf(target)} gets both bonds: ${count(2 * bond, "chip")}.`,
    yes: "Yes, shoot",
  };
  const why =
    props.why ||
    (view.cease_fire_ends !== null && "Nobody can shoot in the cease-fire.") ||
    (pilot.advice.allies.includes(target) && "Your pact forbids a shot.");
  const common = { room, pilot, class: "primary", confirm: bond ? betrayal : undefined };
  if (!walk) {
    const isNear = pilot.advice.in_range.includes(target);
    return (
      <Order
        {...common}
        label={`Shoot${how}`}
        action={shot}
        points={shots}
        why={why || (!isNear && OUT_OF_RANGE)}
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
      label={`Walk ${walk.length}, then shoot${how}`}
      action={{ do: "act-together", actions: [{ do: "move", path: walk }, shot] }}
      terms={{ derived: { orders, steps: walk } }}
      points={walk.length + shots}
      why={why}
    />
  );
}
