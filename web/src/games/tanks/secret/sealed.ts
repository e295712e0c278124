/** A player's sealed points and secret gifts. They are worked out here from the chain, so the arcade never learns them. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { sleep } from "../../../shell/api";
import { keepOwn, own } from "../../../shell/own/own";
import { me } from "../../../shell/player";
import type { OwnNote } from "../../../shell/room/Story";
import { count } from "../../../shell/words";
import { openVault } from "../extras";
import type { BattleRoom } from "../state";
import type { Gift, Position } from "./vault";

const RETRY_SECONDS = 2;
const orderOf = ([block, position]: Position) => block * 10_000 + position;
const sentKey = (room: BattleRoom) => `gifts-sent/${room.topic}`;
/** Anyone can see the size of a player's own state, so a gift and a bluff are noted at one length. */
const NOTE_LENGTH = 90;

/** A gift is sealed to its recipient, so the giver's record of it is kept with their own state. */
export function noteGiftSent(room: BattleRoom, to: Address | null, points: number, block: number) {
  const text = to
    ? `You gave ${to} ${count(points, "point")}, in secret.`
    : "You gave nothing. It looked like a gift.";
  const note = { order: orderOf([block, 9999]), text: text.padEnd(NOTE_LENGTH) };
  keepOwn(sentKey(room), [...own<OwnNote[]>(sentKey(room), []), note]);
  return text;
}

/** `points` is null while it is not known. */
export function useSealed(room: BattleRoom): { points: number | null; notes: OwnNote[] } {
  const [player, present] = [me.value, room.present.value];
  const isSecret = Boolean(player && present?.view.settings.secret && player.address in present.view.tanks);
  const lastChange = present?.notes.findLast((note) => note.kind.endsWith("sealed"))?.number;
  const [{ points }, setKnown] = useState<{ points: number | null }>({ points: null });
  const read = useRef({ gifts: [] as Gift[], last: [0, 0] as Position });
  useEffect(() => {
    if (!player || !isSecret) return;
    let isWanted = true;
    const load = async () => {
      const vault = await openVault(player, room);
      const [balance, more] = await Promise.all([vault.balance(), vault.giftsAfter(read.current.last)]);
      if (!isWanted) return;
      read.current = { gifts: [...read.current.gifts, ...more.gifts], last: more.last };
      setKnown({ points: balance });
    };
    const loadOrRetry = () =>
      load().catch(async () => {
        if (isWanted) setKnown({ points: null });
        await sleep(RETRY_SECONDS);
        if (isWanted) loadOrRetry();
      });
    loadOrRetry();
    return () => {
      isWanted = false;
    };
  }, [isSecret, present?.view.pool, lastChange]);
  if (!isSecret) return { points: 0, notes: [] };
  const received = read.current.gifts.map(({ from, points, at }) => ({
    order: orderOf(at),
    text: `${from} gave you ${count(points, "point")}, in secret.`,
    isNews: true,
  }));
  return {
    points,
    notes: [...received, ...own<OwnNote[]>(sentKey(room), [])].sort((a, b) => a.order - b.order),
  };
}
