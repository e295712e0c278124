/** Whom a player has muted, and how far they have read. Both follow them from device to device, as records. */
import { useEffect, useState } from "preact/hooks";
import { type Address, bytesToHex, type Hex, hexToBytes } from "viem";
import { renewIfSubscribed } from "../account/push";
import { findRecords, me, type Player, publish } from "../player";
import { recall, remember, useKept } from "../storage";
import { isLive, listen } from "../stream/tab";
import { open, publicKey, seal } from "./box";
import { boxSecret } from "./messages";

type Marks = Record<string, number>;

/** A class that reads one message must not send a record each at once, and again for the next. */
const SAVE_MARKS_MS = 3000;

/** Runs `load` now, and whenever another device may have changed something. */
function useFromOtherDevices(load: (player: Player) => Promise<unknown>) {
  useEffect(() => {
    const refresh = () => me.value && load(me.value).catch(() => {});
    refresh();
    return listen((news) => news.kind === "preferences" && refresh());
  }, [isLive.value]);
}

/** The list is sealed to the player, since anyone can read a record. */
export function useMuted(): [Address[], (muted: Address[]) => Promise<void>] {
  const [muted, keep] = useKept<Address[]>("muted", []);
  useFromOtherDevices(async (player) => {
    const [[record], secret] = [
      await findRecords("arcade", "preferences", player.address),
      await boxSecret(player),
    ];
    if (!record) return;
    keep(
      JSON.parse(new TextDecoder().decode(open(secret, publicKey(secret), hexToBytes(record.body as Hex))))
        .muted,
    );
  });
  const save = async (next: Address[]) => {
    keep(next);
    if (!me.value) return;
    const [secret, text] = [
      await boxSecret(me.value),
      new TextEncoder().encode(JSON.stringify({ muted: next })),
    ];
    await publish(me.value, "arcade", "preferences", bytesToHex(seal(secret, publicKey(secret), text)));
    await renewIfSubscribed(me.value);
  };
  return [muted, save];
}

const highest = (one: Marks, other: Marks): Marks =>
  Object.fromEntries(
    Object.keys({ ...one, ...other }).map((channel) => [
      channel,
      Math.max(one[channel] ?? 0, other[channel] ?? 0),
    ]),
  );

/** By channel, the number of the last message that was read. */
export function useReadMarks(topic: string): [Marks, (more: Marks) => void] {
  const key = `read/${topic}/${me.value?.address}`;
  const [marks, setMarks] = useState(() => recall<Marks>(key, {}));
  const [saved, setSaved] = useState<Marks>();
  const raise = (more: Marks) => {
    const next = highest(recall<Marks>(key, {}), more);
    remember(key, next);
    setMarks(next);
  };
  useFromOtherDevices(async (player) => {
    const [record] = await findRecords(topic, "read", player.address);
    const theirs = record ? JSON.parse(record.body) : {};
    raise(theirs);
    setSaved(theirs);
  });
  const isAhead = saved && Object.keys(marks).some((channel) => marks[channel] > (saved[channel] ?? 0));
  useEffect(() => {
    if (!isAhead) return;
    const save = () =>
      me.value && publish(me.value, topic, "read", JSON.stringify(recall(key, {}))).catch(() => {});
    const timer = setTimeout(save, SAVE_MARKS_MS);
    return () => {
      clearTimeout(timer);
      if (!location.pathname.endsWith(topic)) save();
    };
  }, [isAhead, saved]);
  return [marks, raise];
}
