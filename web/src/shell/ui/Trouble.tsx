import { isInDoubt } from "../sending/outbox";
import { chainTrouble, isLive } from "../stream/tab";

/** Why what is shown may be out of date. `ofTheRoom` is a room's own reason. */
export function Trouble({ ofTheRoom }: { ofTheRoom?: string | null }) {
  let text = ofTheRoom || chainTrouble.value;
  if (!isLive.value) text = "Connection lost, so this may be out of date. Reconnecting…";
  if (isInDoubt.value) text = "Your move may have gone through. Finding out…";
  return text ? (
    <p class="problem trouble" role="status">
      {text}
    </p>
  ) : null;
}
