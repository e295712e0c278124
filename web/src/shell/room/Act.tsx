import type { Action } from "../plan";
import { me } from "../player";
import { Button, type ButtonProps } from "../ui/Button";
import { Sentence } from "../ui/Name";
import { useRefusal } from "./hooks";
import type { Room, Terms, View } from "./room";

type Props = Omit<ButtonProps, "run"> & {
  room: Room;
  action: Action;
  terms?: Omit<Terms, "price">;
  onDone?: () => void;
};

/** A button that sends an action. It can never cost more than it shows. */
export function Act({ room, action, terms, onDone, ...button }: Props) {
  const run = async () => {
    if (await room.act(action, { ...terms, price: button.cost })) onDone?.();
  };
  const disabled = button.disabled || room.pending.value !== null || room.isPast.value;
  return <Button {...button} meaning={[action, button.meaning]} disabled={disabled} run={run} />;
}

/** An `Act` that asks the rules beforehand. If they would refuse it, it is off and says why beside itself. */
export function CheckedAct(props: Props) {
  const refusal = useRefusal(props.room, props.why ? null : props.action);
  const why = props.why || refusal;
  return (
    <span class="checked">
      <Act {...props} why={why} />
      {why && (
        <small class="why">
          <Sentence text={why} />
        </small>
      )}
    </span>
  );
}

/** The props of an action that gives a game away. From edition 3, only the player's own key can sign one. */
export function givingUp(view: View) {
  if (view.edition < 3) return {};
  return { terms: { byOwner: true }, why: me.value?.seat && "A lent seat cannot give the game away." };
}
