/** The form for a new room: a few wishes, from which the arcade suggests every setting. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Args } from "../abi";
import { api, Refused } from "../api";
import { arcade, type Field } from "../arcade";
import { type Call, send } from "../chain";
import { countChips, prepareToPay } from "../chips";
import { contractOf, editionOf } from "../contracts";
import { type PlannedCall, requireTheSame } from "../plan";
import { me, type Player, requirePlayer } from "../player";
import { SPECTATOR } from "../room";
import { go } from "../router";
import { Switch } from "../ui/Switch";
import { complain } from "../ui/Toasts";
import { count } from "../words";
import { Setting } from "./Setting";

interface Draft<S> {
  fields: Field[];
  settings: S;
  about?: string;
  cost: number;
  call: PlannedCall | null;
  problem: { text: string; setting: string | null } | null;
}

interface Props<S> {
  game: string;
  wishes: Args;
  /** Settings that `children` ask for themselves. */
  own?: Args;
  /** Settings that follow from the wishes alone. */
  unlisted?: string[];
  /** For a game that offers its original rules: how they differ. */
  classicMeans?: string;
  /** Whether the list of every setting starts open. */
  listed?: boolean;
  /** What to do once the room exists. */
  after?: (player: Player, id: number, settings: S) => Promise<unknown>;
  children?: ComponentChildren;
}

/** The numbers that the form shows, chips among them, must be the ones that are signed. */
function requireAsDrafted(call: PlannedCall, player: Player, settings: Args) {
  const signed = call.args.settings as Args;
  const numbers = Object.entries(settings).filter(
    ([name, value]) => typeof value === "number" && name in signed,
  );
  requireTheSame(call.args, { player: player.address });
  requireTheSame(signed, Object.fromEntries(numbers));
}

/** A session is for one room, so a wallet opens rooms itself. */
async function sendAsOwner(player: Player, call: Call, cost: number) {
  if (player.owner) return (await import("../wallet/session")).sendByWallet(player, call, cost);
  await prepareToPay(player, call.contract, cost);
  return send(player.signer, call);
}

export function NewRoom<S extends object>(props: Props<S>) {
  const { game, wishes, own = {}, unlisted = [], classicMeans, listed, after, children } = props;
  const { title, noun } = arcade.catalogue[game];
  const edition = editionOf(game);
  const [changed, setChanged] = useState<Args>({});
  const [answer, setAnswer] = useState<Draft<S> & { asked: string }>();
  const [busy, setBusy] = useState(false);
  const [classic, setClassic] = useState(false);
  const question = {
    creator: me.value?.address ?? SPECTATOR,
    wishes: { ...wishes, classic: classic || (Boolean(classicMeans) && edition.number === 1) },
    settings: { ...changed, ...own },
  };
  const asked = JSON.stringify(question);

  useEffect(() => {
    let wanted = true;
    api<Draft<S>>(`${game}/settings`, question).then(
      (draft) => wanted && setAnswer({ ...draft, asked }),
      ({ message }) => {
        const problem = { text: message, setting: message.split(":")[0] };
        if (wanted) setAnswer((last) => last && { ...last, problem, asked });
      },
    );
    return () => {
      wanted = false;
    };
  }, [asked]);

  const create = async (event: Event) => {
    event.preventDefault();
    setBusy(true);
    try {
      const player = requirePlayer();
      const { settings, cost, problem, call } = await api<Draft<S>>(`${game}/settings`, question);
      if (!call) throw new Refused(problem?.text ?? "Those settings cannot be used.");
      if (cost > (answer?.cost ?? 0)) throw new Refused(`That costs ${count(cost, "chip")}. Look again.`);
      requireAsDrafted(call, player, settings as Args);
      const contract = contractOf(edition);
      const receipt = await sendAsOwner(player, { contract, name: "create", args: call.args }, cost);
      const address = contract.address.toLowerCase();
      const id = Number(receipt.logs.find((log) => log.address === address)?.topics[1]);
      try {
        await api(`${game}/${id}?block=${Number(receipt.blockNumber)}`);
        await after?.(player, id, settings);
        await countChips(player);
      } finally {
        go(`/${game}/${id}`);
      }
    } catch (error) {
      complain(error);
    }
    setBusy(false);
  };

  const problem = answer?.problem?.text;
  return (
    <form class="panel new-room" onSubmit={create}>
      <h1>
        New {noun} <small>{title}</small>
      </h1>
      {children}
      {classicMeans && edition.number > 1 && (
        <Switch label="Classic rules" detail={classicMeans} on={classic} onChange={setClassic} />
      )}
      {answer && (
        <details open={listed}>
          <summary>Every setting</summary>
          <div class="settings">
            {answer.fields
              .filter((field) => field.since_edition <= edition.number)
              .filter((field) => !(field.name in own) && !unlisted.includes(field.name))
              .map((field) => (
                <Setting
                  key={field.name}
                  field={field}
                  suggested={(answer.settings as Args)[field.name]}
                  wrong={answer.problem?.setting === field.name}
                  onChange={(value) => {
                    const { [field.name]: _, ...others } = changed;
                    setChanged(value === undefined ? others : { ...others, [field.name]: value });
                  }}
                />
              ))}
          </div>
        </details>
      )}
      <p class={problem ? "problem" : "outcome"} role="status">
        {problem ?? answer?.about}
      </p>
      <button type="submit" class="primary" disabled={busy || !answer || Boolean(problem)}>
        {busy ? "Opening…" : `Open the ${noun}${answer?.cost ? ` for ${count(answer.cost, "chip")}` : ""}`}
      </button>
    </form>
  );
}
