import { useEffect, useState } from "preact/hooks";
import type { Action } from "../plan";
import { me } from "../player";
import type { Room } from "../room/room";
import { isLive } from "../stream/tab";

/** The moves that the player has sealed in this round. They are read here from the chain, so the arcade never learns them. */
export function useOwnSeals(room: Room): Action[] {
  const [player, sealing] = [me.value, room.isPast.value ? undefined : room.view.value?.sealing];
  const count = sealing?.unopened[player?.address ?? ""] ?? 0;
  const whose = `${player?.address} ${sealing?.round}`;
  const [known, setKnown] = useState<{ whose: string; moves: Action[] }>();
  useEffect(() => {
    if (!player || !sealing) return;
    let isWanted = true;
    const load = async () => {
      const { readOwn } = await import("./sealer"); // It is then at hand when the player seals.
      const moves = count ? await readOwn(room, player, sealing.verb) : [];
      if (isWanted) setKnown({ whose, moves });
    };
    load().catch(() => {}); // It is asked again when the stream comes back.
    return () => {
      isWanted = false;
    };
  }, [whose, count, isLive.value]);
  return count && known?.whose === whose ? known.moves : [];
}
