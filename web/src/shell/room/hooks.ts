import { createContext } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Note } from "../generated";
import type { Action, Plan } from "../plan";
import { me } from "../player";
import { isLive } from "../stream/tab";
import { Room, SPECTATOR, type View } from "./room";

export function useRoom<V extends View, A>(game: string, id: number) {
  const room = useMemo(() => new Room<V, A>(game, id), [game, id]);
  useEffect(() => room.open(), [room]);
  return room;
}

/** In a busy room, every page would otherwise ask again at every move. */
const REPLAN_EVERY_MS = 1000;

/** What the action would do now, or why it would be refused. It follows the room as that changes. */
export function usePlan<V extends View>(room: Room<V>, wanted: Action | null) {
  const [answer, setAnswer] = useState<{ asked: string; plan?: Plan<V>; problem?: string }>();
  const action = room.isPast.value ? null : wanted;
  const asked = JSON.stringify(action);
  const [view, player] = [room.view.value, me.value?.address ?? SPECTATOR];
  const latest = useRef({ asked: "", at: 0 });
  useEffect(() => {
    if (!action) return;
    const ask = () => {
      const request = { asked, at: performance.now() };
      latest.current = request;
      room.plan(player, action).then(
        (plan) => latest.current === request && setAnswer({ asked, plan }),
        (error) => latest.current === request && setAnswer({ asked, problem: error.message }),
      );
    };
    const wait = latest.current.asked === asked ? latest.current.at + REPLAN_EVERY_MS - performance.now() : 0;
    if (wait <= 0) return ask();
    const timer = setTimeout(ask, wait);
    return () => clearTimeout(timer);
  }, [asked, view, player, isLive.value]);
  return answer?.asked === asked ? answer : undefined;
}

/** Whether the tab that a control is in is showing. */
export const IsShowing = createContext(true);

/** Why the rules would refuse an action now. They are asked only while its control can be seen. */
export function useRefusal(room: Room, action: Action | null) {
  const isWanted = useContext(IsShowing) && me.value && !room.pending.value && isLive.value;
  return usePlan(room, isWanted ? action : null)?.problem;
}

const MOST_AT_ONCE = 12;

/** The notes of the latest change, for effects that play once. A jump, in or out of a replay, has none. */
export function useFreshNotes(room: Room): Note[] {
  const [notes, isPast] = [room.notes.value, room.isPast.value];
  const [latest, steps] = [notes.at(-1)?.number ?? 0, room.view.value?.steps ?? 0];
  const last = useRef({ latest, steps, isPast, fresh: [] as Note[] });
  const before = last.current;
  if (before.latest !== latest || before.isPast !== isPast) {
    const added = notes.filter((note) => note.number > before.latest);
    const isJump =
      isPast !== before.isPast || added.length > MOST_AT_ONCE || (isPast && steps !== before.steps + 1);
    const earlier = isPast ? [] : before.fresh;
    last.current = {
      latest,
      steps,
      isPast,
      fresh: isJump ? [] : [...earlier, ...added].slice(-MOST_AT_ONCE),
    };
  }
  return last.current.fresh;
}
