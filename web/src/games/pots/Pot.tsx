import { useRef, useState } from "preact/hooks";
import type { Address } from "viem";
import { BOT, isBot, nameOf } from "../../shell/names";
import { me } from "../../shell/player";
import { number } from "../../shell/words";
import { POTS, type TableView } from "./state";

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
  onPick: () => void;
  onLift: () => void;
  onDrop: (pot: number) => void;
}

const JAR = "M22 6h56v10c0 6 18 14 18 40v44c0 16-12 24-26 24H30c-14 0-26-8-26-24V56c0-26 18-34 18-40z";
const OTHERS_SHOWN = 3;
const DRAG_PIXELS = 8;

export function Pot({ pot, view, ahead, tallest, picked, pending, fee, onPick, ...stake }: Props) {
  const { name, rule } = POTS[pot - 1];
  const shown = ahead ?? view;
  const [total, next] = [view.pots[pot - 1], shown.pots[pot - 1]];
  const wins = shown.winning.includes(pot);
  const verdict = verdictOn(shown, pot, Boolean(ahead));
  const { [me.value?.address as Address]: mine, ...rest } = view.stakes[pot - 1];
  const others = Object.entries<number>(rest);
  const named = others.slice(0, others.length > OTHERS_SHOWN ? OTHERS_SHOWN - 1 : OTHERS_SHOWN);
  const level = (chips: number) => ({ transform: `translateY(${124 - (chips / tallest) * 96}px)` });
  return (
    <div class="pot" data-pot={pot} data-wins={wins}>
      <button type="button" class="jar" aria-pressed={picked} onClick={onPick}>
        <b class="pot-name">{name}</b>
        <small>{rule}</small>
        <svg viewBox="0 0 100 130" aria-hidden="true">
          <clipPath id={`jar-${pot}`}>
            <path d={JAR} />
          </clipPath>
          <g clip-path={`url(#jar-${pot})`}>
            <rect class="heap ahead" width="100" height="130" style={level(next)} />
            <rect class="heap" width="100" height="130" style={level(Math.min(total, next))} />
          </g>
          <path class="glass" d={JAR} />
        </svg>
        <b key={total} class="total" style={{ "--digits": number(next).length }}>
          {number(next)}
        </b>
        <span class="verdict">
          {pending ? "Sending…" : fee === undefined || ahead ? verdict : `Fee ${number(fee)}`}
        </span>
      </button>
      <div class="own">
        {mine !== undefined && <Stake pot={pot} chips={mine} onPick={onPick} {...stake} />}
      </div>
      <ul>
        {named.map(([player, chips]) => (
          <li key={player}>
            {isBot(player) && (
              <span role="img" aria-label="bot">
                ⚙
              </span>
            )}
            <bdi>{nameOf(player).replace(BOT, "")}</bdi> {number(chips)}
          </li>
        ))}
        {others.length > named.length && <li>{others.length - named.length} more</li>}
      </ul>
    </div>
  );
}

function verdictOn(view: TableView, pot: number, isForecast: boolean) {
  if (view.winning.includes(pot)) return isForecast ? "★ Wins" : "★ Winning";
  if (Object.keys(view.stakes[pot - 1]).length === 0) return "No stakes";
  return isForecast ? "Loses" : "Losing";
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
