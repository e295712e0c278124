import { useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { BOT, nameOf } from "../../shell/names";
import { me } from "../../shell/player";
import { number } from "../../shell/words";
import { POTS, type TableView } from "./state";
import { Vessel } from "./Vessel";

interface Props {
  pot: number;
  view: TableView;
  /** The table after the move that is being considered. */
  ahead?: TableView;
  tallest: number;
  picked: boolean;
  pending: boolean;
  /** What moving the lifted stake here would cost. */
  fee?: number;
  /** The player's sealed bid on it. */
  sealed?: number;
  onPick: () => void;
  onLift: () => void;
  onDrop: (pot: number) => void;
}

const OTHERS_SHOWN = 3;
const DRAG_PIXELS = 8;

const briefly = new Intl.NumberFormat("en", { notation: "compact" }).format;

export function Pot({ pot, view, ahead, tallest, picked, pending, fee, sealed, onPick, ...stake }: Props) {
  const { name, rule } = POTS[pot - 1];
  const shown = ahead ?? view;
  const [total, next] = [view.pots[pot - 1], shown.pots[pot - 1]];
  const { [me.value?.address as Address]: mine, ...rest } = view.stakes[pot - 1];
  const others = Object.entries<number>(rest).sort((a, b) => b[1] - a[1]);
  const named = others.slice(0, others.length > OTHERS_SHOWN ? OTHERS_SHOWN - 1 : OTHERS_SHOWN);
  const verdict = () => {
    if (pending) return "Sending…";
    if (fee !== undefined && !ahead) return `Fee ${number(fee)}`;
    if (view.sealing) return "Sealed";
    if (shown.winning.includes(pot)) return "★ Wins";
    return Object.keys(shown.stakes[pot - 1]).length ? "Loses" : "No stakes";
  };
  return (
    <div class="pot" data-pot={pot} data-wins={!view.sealing && shown.winning.includes(pot)}>
      <button type="button" class="jar" aria-pressed={picked} onClick={onPick}>
        <b class="pot-name">{name}</b>
        <small>{rule}</small>
        <Vessel pot={pot} fullness={total / tallest} fullnessAhead={(next + (sealed ?? 0)) / tallest} />
        <b key={total} class="total" style={{ "--digits": number(next).length }}>
          {number(next)}
        </b>
        <span class="verdict">{verdict()}</span>
      </button>
      <div class="own">
        {mine !== undefined && !view.sealing && <Stake pot={pot} chips={mine} onPick={onPick} {...stake} />}
        {view.sealing && (sealed ?? mine) && <span class="stake sealed">You {number(sealed ?? mine)}</span>}
      </div>
      <ul>
        {named.map(([player, chips]) => (
          <li key={player} title={nameOf(player)}>
            <bdi>{nameOf(player).replace(BOT, "")}</bdi> {briefly(chips)}
          </li>
        ))}
        {others.length > named.length && <li>{others.length - named.length} more</li>}
      </ul>
    </div>
  );
}

type StakeProps = Pick<Props, "pot" | "onPick" | "onLift" | "onDrop"> & { chips: number };

/** The player's own stake, to drag or to tap. */
function Stake({ pot, chips, onPick, onLift, onDrop }: StakeProps) {
  const grip = useRef<{ x: number; y: number; dragged: boolean } | null>(null);
  const dropped = useRef(false);
  const [shift, setShift] = useState("");
  const drag = (event: PointerEvent) => {
    if (!grip.current) return;
    const [dx, dy] = [event.clientX - grip.current.x, event.clientY - grip.current.y];
    if (!grip.current.dragged && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    if (!grip.current.dragged) onLift();
    grip.current.dragged = true;
    setShift(`${dx}px ${dy}px`);
  };
  const release = (event: PointerEvent) => {
    dropped.current = grip.current?.dragged ?? false;
    grip.current = null;
    setShift("");
    if (!dropped.current || event.type === "pointercancel") return;
    const under = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((each) => each.matches(".pot"));
    const to = Number(under?.getAttribute("data-pot"));
    if (to && to !== pot) onDrop(to);
  };
  return (
    <button
      type="button"
      class="stake"
      style={{ translate: shift }}
      aria-label={`You ${number(chips)}: move it out of ${POTS[pot - 1].name}`}
      onPointerDown={(event) => {
        grip.current = { x: event.clientX, y: event.clientY, dragged: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={release}
      onClick={(event) => (dropped.current && event.detail ? undefined : onPick())}
    >
      You {number(chips)}
    </button>
  );
}
