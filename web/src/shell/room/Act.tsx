import type { Action } from "../plan";
import { Button, type ButtonProps } from "../ui/Button";
import type { Room, Terms } from "./room";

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
