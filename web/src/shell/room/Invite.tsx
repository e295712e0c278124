import { linkTo } from "../arcade";
import { DialogButton } from "../ui/Dialog";
import { Share } from "../ui/Share";
import type { Room } from "./room";

export function Invite({ room }: { room: Room }) {
  return (
    <DialogButton label="Invite" title="Invite players and spectators">
      <Share link={linkTo(`/${room.topic}`)} label="The link to this game" />
    </DialogButton>
  );
}
