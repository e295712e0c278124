/** A result as a picture, to send or to save. */
import { useState } from "preact/hooks";
import { arcade } from "../arcade";
import { withNames } from "../names";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { Row } from "./picture";
import type { Room } from "./room";

export function ShareResult({ room, title, rows }: { room: Room; title: string; rows: Row[] }) {
  const [picture, setPicture] = useState<{ link: string; file: File }>();
  const draw = async () => {
    const { drawResult } = await import("./picture");
    setPicture(await drawResult(arcade.catalogue[room.game].title, withNames(title), rows));
  };
  const shared = picture && { files: [picture.file] };
  return (
    <>
      <Button label="Share" busyLabel="Share" run={draw} />
      {picture && (
        <Dialog title="Share the result" onClose={() => setPicture(undefined)}>
          <img class="picture" src={picture.link} alt={withNames(title)} />
          <div class="buttons">
            <a class="button" href={picture.link} download={picture.file.name}>
              Save the picture
            </a>
            {navigator.canShare?.(shared) && (
              <button type="button" class="primary" onClick={() => navigator.share(shared).catch(() => {})}>
                Send it
              </button>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
