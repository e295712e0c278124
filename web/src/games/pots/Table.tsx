import { useEffect, useState } from "preact/hooks";
import type { Address } from "viem";
import { RoomFrame, Waiting } from "../../shell/pages/RoomFrame";
import { usePick } from "../../shell/pick";
import type { Action } from "../../shell/plan";
import { me } from "../../shell/player";
import { usePlan, useRoom } from "../../shell/room";
import { count } from "../../shell/words";
import { Amount, Outcome } from "./Controls";
import { History } from "./History";
import { Pot } from "./Pot";
import { RoundClock } from "./RoundClock";
import { Rules } from "./Rules";
import { type Advice, POTS, potName, type TableRoom, type TableView } from "./state";

export function Table({ id }: { id: number }) {
  const room = useRoom<TableView, Advice>("pots", id);
  const [view, advice] = [room.view.value, room.advice.value];
  if (!view || !advice) return <Waiting room={room} />;
  return (
    <RoomFrame
      room={room}
      rules={<Rules settings={view.settings} />}
      people={Object.keys(view.net) as Address[]}
      side={<History results={view.results} />}
    >
      <Felt room={room} view={view} advice={advice} />
    </RoomFrame>
  );
}

function Felt({ room, view, advice }: { room: TableRoom; view: TableView; advice: Advice }) {
  const [target, setTarget, releaseTarget] = usePick<number>();
  const [lifted, setLifted, releaseLifted] = usePick<number>();
  const [wanted, setWanted] = useState<number | "min" | "max">("min");
  const player = me.value?.address as Address;
  const pending = room.pending.value;
  const source = lifted && view.stakes[lifted - 1][player] ? lifted : null;
  const amount = wanted === "min" ? advice.min_bid : wanted === "max" ? advice.max_bid : wanted;
  const feeTo = (pot: number) =>
    advice.reallocations.find(({ from, to }) => from === source && to === pot)?.fee;

  const actionOn = (pot: number): Action =>
    source ? { do: "reallocate", from: source, to: pot } : { do: "allocate", pot, amount };
  const action = target ? actionOn(target) : null;
  const answer = usePlan(room, pending ? null : action);
  const ahead = answer?.plan?.view;

  const clear = () => {
    releaseTarget(target);
    releaseLifted(lifted);
  };
  useEffect(() => setLifted(null), [view.round]);
  const move = (from: number, to: number) =>
    room.act({ do: "reallocate", from, to }, { derived: { source: from, target: to } });
  const commit = async (event: Event) => {
    event.preventDefault();
    if (!target) return;
    const done = source ? await move(source, target) : await room.act(actionOn(target));
    if (done) clear();
  };
  const pick = (pot: number) => {
    const holds = view.stakes[pot - 1][player] !== undefined;
    if (holds) setLifted(pot === source ? null : pot);
    else setLifted(source);
    setTarget(holds ? null : pot);
  };
  const drop = (from: number, to: number) => move(from, to).then(() => releaseLifted(from));

  const label = () => {
    if (pending) return "Sending…";
    if (!target) return "Pick a pot";
    if (source) return `Move to ${potName(target)} for a fee of ${count(feeTo(target) ?? 0, "chip")}`;
    return `Bid ${count(amount, "chip")} on ${potName(target)}`;
  };

  const tallest = Math.max(1, 3 * view.opening, ...view.pots, ...(ahead?.pots ?? []));
  const incoming = pending?.do === "allocate" ? pending.pot : pending?.to;
  return (
    <>
      <section class="felt pots-table">
        <RoundClock view={view} />
        <div class="pots">
          {POTS.map(({ pot }) => (
            <Pot
              key={pot}
              pot={pot}
              view={view}
              ahead={ahead}
              tallest={tallest}
              picked={pot === target || pot === source}
              pending={pot === incoming}
              fee={feeTo(pot)}
              onPick={() => pick(pot)}
              onLift={() => {
                setLifted(pot);
                setTarget(null);
              }}
              onDrop={(to) => drop(pot, to)}
            />
          ))}
        </div>
      </section>
      <form class="panel" onSubmit={commit} noValidate>
        {!source && <Amount advice={advice} amount={amount} onChange={setWanted} />}
        <Outcome
          view={view}
          answer={answer}
          source={source}
          target={target}
          canBid={advice.open_pots.length > 0}
        />
        <div class="row">
          <button
            type="submit"
            class="primary grow"
            disabled={!target || pending !== null || Boolean(answer?.problem)}
          >
            {label()}
          </button>
          {source && (
            <button type="button" onClick={clear}>
              Cancel
            </button>
          )}
        </div>
      </form>
    </>
  );
}
