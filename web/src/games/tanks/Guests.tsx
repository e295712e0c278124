/** Who is on a guest list, as it was read. */
import { nameOf } from "../../shell/names";
import { count, listing } from "../../shell/words";

export function Guests({ guests }: { guests?: string[] | null }) {
  if (!guests) return null;
  return (
    <p>
      <b>{count(guests.length, "guest")}:</b> <bdi>{listing(guests.map(nameOf))}</bdi>.
    </p>
  );
}
