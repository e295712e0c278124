import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Action, Plan } from "../plan";
import { me } from "../player";
import { isLive } from "../stream/tab";
import { type Note, Room, SPECTATOR, type View } from "./room";

export function useRoom<V extends View, A>(game: string, id: number) {
  const room = useMemo(() => new Room<V, A>(game, id), [game, id]);
  useEffect(() => room.open(), [room]);
  return room;
}

/** What the action would do now, or why it would be refused. It follows the room as that changes. */
export function usePlan<V extends View>(room: Room<V>, wanted: Action | null) {
  const [answer, setAnswer] = useState<{ asked: string; plan?: Plan<V>; problem?: string }>();
  const action = room.isPast.value ? null : wanted;
  const asked = JSON.stringify(action);
  const [view, player] = [room.view.value, me.value?.address ?? SPECTATOR];
  useEffect(() => {
    if (!action) return;
    let isWanted = true;
    room.plan(player, action).then(
      (plan) => isWanted && setAnswer({ asked, plan }),
      (error) => isWanted && setAnswer({ asked, problem: error.message }),
    );
    return () => {
      isWanted = false;
    };
  }, [asked, view, player, isLive.value]);
  return answer?.asked === asked ? answer : undefined;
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
