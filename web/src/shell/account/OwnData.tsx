/** Downloading what the arcade holds of a player, and having it deleted. */
import { api } from "../api";
import { save } from "../download";
import type { PersonalData } from "../generated";
import { become, forgetOnThisDevice, type Player, publish, standInName } from "../player";
import { remember } from "../storage";
import { Button } from "../ui/Button";

const WHAT_STAYS = "Your address, moves and chips stay on the chain, where nobody can delete them.";

export function OwnData({ player }: { player: Player }) {
  const download = async () => {
    const data = await api<PersonalData>(`players/${player.address}/data`);
    save(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }), "parlour-data.json");
  };
  const forget = async () => {
    await publish(player, "arcade", "forget", "");
    remember("push", null);
    forgetOnThisDevice(player);
    become({ ...player, name: standInName(player.address) });
    location.reload(); // The page holds messages and names that are now gone.
  };
  return (
    <details>
      <summary>Your data</summary>
      <p class="muted">{WHAT_STAYS}</p>
      <div class="row wrap">
        <Button label="Download it" run={download} />
        <Button
          label="Delete it…"
          confirm={{
            title: "Delete your name and messages?",
            body: `Your titles, passphrase and notices go too, and this cannot be undone. ${WHAT_STAYS} Your key still works.`,
            yes: "Yes, delete them",
          }}
          run={forget}
        />
      </div>
    </details>
  );
}
