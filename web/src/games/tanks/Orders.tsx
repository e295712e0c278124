/** What can be done with the selected cell or tank, and what it would cost. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Address } from "viem";
import { now } from "../../shell/arcade";
import { Countdown } from "../../shell/ui/Countdown";
import { Name, nameOf } from "../../shell/ui/Name";
import { count, listing } from "../../shell/words";
import { Offer } from "./Offer";
import type { Pilot } from "./pilot";
import { type BattleRoom, type BattleView, type Cell, same } from "./state";

interface Props {
  room: BattleRoom;
  view: BattleView;
  pilot: Pilot | null;
  selected: Cell | null;
  onDone: () => void;
}

export function Orders({ room, view, pilot, selected, onDone }: Props) {
  const target = view.seats.find((player) => same(selected, view.tanks[player].at));
  const route = selected && pilot?.routes.get(selected.join());
  const busy = room.pending.value !== null;
  return (
    <fieldset class="panel orders" disabled={busy} aria-busy={busy}>
      {pilot && <Dashboard view={view} pilot={pilot} />}
      {target && target !== pilot?.address ? (
        <Target key={target} room={room} view={view} pilot={pilot} target={target} />
      ) : route && pilot ? (
        <div class="row wrap">
          <Order
            pilot={pilot}
            price={route.path.length}
            primary
            run={() =>
              pilot
                .order({ do: "move", path: route.path }, route.path.length)
                .then((done) => done && onDone())
            }
          >
            Move here
          </Order>
          <span class={route.threats.length ? "warning" : "muted"}>
            {threatened(view, route.threats, "there")}
          </span>
        </div>
      ) : (
        <p class="muted">{hint(view, pilot, selected !== null && !target)}</p>
      )}
      {busy && <span class="tag go sending">Sending…</span>}
    </fieldset>
  );
}

function threatened(view: BattleView, threats: Address[], where: string) {
  const who = threats.length ? listing(threats.map(nameOf)) : "Nobody";
  return `${who} could hit you ${where}${view.cease_fire_ends && threats.length ? ", after the cease-fire" : ""}.`;
}

function hint(view: BattleView, pilot: Pilot | null, tooFar: boolean) {
  if (!pilot) return "You are watching. Tap a tank to see its range, or to put a bounty on it.";
  if (pilot.advice.holds_loot) return "Your sealed points are passing to your killer…";
  if (view.resigned.includes(pilot.address)) return "You have resigned, and are watching.";
  if (pilot.advice.has_a_vote) return "You sit on the jury now. Tap a living tank to vote against it.";
  if (pilot.advice.has_voted) return "You have voted in this epoch, and vote again in the next.";
  if (!pilot.alive) return "You sit on the jury now, and vote from the next epoch.";
  if (tooFar) return "You cannot reach that cell now. Numbered cells show what a move costs.";
  const threats = pilot.advice.cells[0].threats.map((seat) => view.seats[seat]);
  const key = pilot.advice.cells.slice(1).some((cell) => cell.threats.length) ? " (! is under fire)" : "";
  return `Tap a numbered cell to move${key}, or a tank to deal with it. ${threatened(view, threats, "here")}`;
}

interface OrderProps {
  pilot: Pilot;
  price?: number;
  primary?: boolean;
  disabled?: boolean;
  run: () => unknown;
  children: ComponentChildren;
}

function Order({ pilot, price = 0, primary, disabled, run, children }: OrderProps) {
  const waiting = now.value < pilot.advice.ready_at;
  return (
    <button
      type="button"
      class={primary ? "primary" : ""}
      disabled={disabled || waiting || price > pilot.points}
      onClick={run}
    >
      {children}
      {price > 0 && (
        <small role="img" aria-label={`for ${count(price, "point")}`}>
          ◆{price}
        </small>
      )}
    </button>
  );
}

function Dashboard({ view, pilot }: { view: BattleView; pilot: Pilot }) {
  const { heart_price, secret } = view.settings;
  const { upgrade_price, in_range, ready_at } = pilot.advice;
  return (
    <div class="row wrap dashboard">
      <b class="vitals">
        {pilot.alive ? `♥ ${count(pilot.tank.hearts, "heart")}` : "You are dead"} · ◆{" "}
        {count(pilot.points, "point")}
      </b>
      {pilot.alive && now.value < ready_at && (
        <span class="tag">
          Next action in <Countdown to={ready_at} />
        </span>
      )}
      {pilot.alive && (
        <div class="row wrap">
          {heart_price > 0 && (
            <Order
              pilot={pilot}
              price={heart_price}
              disabled={view.is_endgame}
              run={() => pilot.order({ do: "buy-heart" }, heart_price)}
            >
              Buy ♥
            </Order>
          )}
          <Order
            pilot={pilot}
            price={upgrade_price}
            run={() => pilot.order({ do: "upgrade" }, upgrade_price)}
          >
            Range {pilot.tank.range + 1}
          </Order>
          {secret && (
            <Order
              pilot={pilot}
              disabled={!in_range.some((other) => view.tanks[other].hearts)}
              run={() => pilot.givePoints(null, 0)}
            >
              Bluff
            </Order>
          )}
        </div>
      )}
    </div>
  );
}

function Target({ room, view, pilot, target }: Omit<Props, "selected" | "onDone"> & { target: Address }) {
  const [amount, setAmount] = useState(1);
  const tank = view.tanks[target];
  const near = pilot?.alive && pilot.advice.in_range.includes(target);
  const shots = view.settings.gap ? 1 : Math.min(amount, tank.hearts);
  const isCeaseFire = view.cease_fire_ends !== null;
  const approach =
    pilot?.alive && view.edition > 1 && pilot.routes.get(pilot.advice.approaches[target]?.join());
  const pact = view.treaties.find(
    ({ kind, state, offerer, target: other }) =>
      kind === "pact" &&
      state === "in force" &&
      [offerer, other].includes(target) &&
      [offerer, other].includes(pilot?.address as Address),
  );
  return (
    <>
      <p>
        <Name of={target} />: {tank.hearts ? count(tank.hearts, "heart") : "dead"},{" "}
        {count(tank.points, view.pool ? "public point" : "point")}, range {tank.range}.{" "}
        {pilot?.alive && !near && !approach && <span class="muted">Out of your range.</span>}
        {approach && (
          <span class={approach.threats.length ? "warning" : "muted"}>
            {" "}
            {threatened(view, approach.threats, "after the walk")}{" "}
          </span>
        )}
        {pact && (
          <span class="warning">
            {pact.chips ? `A shot forfeits your bond of ${pact.chips}.` : "Your pact forbids a shot."}
          </span>
        )}
        {near && amount === pilot.tank.hearts && (
          <span class="warning"> Giving your last heart kills you.</span>
        )}
      </p>
      <div class="row wrap">
        {(near || approach) && (
          <input
            class="how-many"
            type="number"
            min="1"
            aria-label="How many"
            value={amount}
            onInput={(event) => setAmount(Math.max(1, Math.floor(Number(event.currentTarget.value))))}
          />
        )}
        {approach && (
          <Order
            pilot={pilot}
            price={approach.path.length + shots}
            primary
            disabled={isCeaseFire}
            run={() => pilot.walkAndShoot(approach.path, target, shots)}
          >
            Walk {count(approach.path.length, "step")}, then shoot{shots === tank.hearts && " dead"}
          </Order>
        )}
        {near && (
          <>
            {tank.hearts > 0 && (
              <>
                <Order
                  pilot={pilot}
                  price={shots}
                  primary
                  disabled={isCeaseFire || pilot.advice.protected.includes(target)}
                  run={() => pilot.order({ do: "shoot", target, shots }, shots)}
                >
                  {shots === tank.hearts ? "Shoot dead" : "Shoot"}
                </Order>
                <Order
                  pilot={pilot}
                  disabled={amount > pilot.points}
                  run={() => pilot.givePoints(target, amount)}
                >
                  Give {count(amount, "point")}
                </Order>
              </>
            )}
            <Order
              pilot={pilot}
              disabled={amount > pilot.tank.hearts || !pilot.advice.may_get_a_heart.includes(target)}
              run={() => pilot.order({ do: "give", target, points: 0, hearts: amount })}
            >
              {tank.hearts ? "Give" : "Revive with"} {count(amount, "heart")}
            </Order>
          </>
        )}
        {pilot && !pilot.alive && tank.hearts > 0 && (
          <button
            type="button"
            class="primary"
            disabled={!pilot.advice.has_a_vote}
            onClick={() => pilot.order({ do: "vote", target })}
          >
            Vote to curse
          </button>
        )}
        {tank.hearts > 0 && <Offer room={room} view={view} pilot={pilot} target={target} />}
      </div>
    </>
  );
}
