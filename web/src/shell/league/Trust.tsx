import { useFetched } from "../fetched";
import { Name } from "../ui/Name";
import { listing } from "../words";

export const useTrust = (player: string) =>
  useFetched<Record<string, number>>(`players/${player}/trust`).found;

/** A player's record in one line, for whoever must decide whether to trust them. */
export function TrustLine({ player }: { player: string }) {
  const deeds = useTrust(player);
  const done = Object.entries(deeds ?? {}).filter(([, times]) => times > 0);
  return (
    <small class="trust">
      <Name of={player} />
      {deeds &&
        (done.length
          ? `: ${listing(done.map(([deed, times]) => `${deed} ${times}`))}.`
          : " has no record yet.")}
    </small>
  );
}
