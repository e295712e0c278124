import { exchangeNow } from "../own/own";
import { type Player, rejoinLink, signOut } from "../player";
import { Button } from "../ui/Button";
import { Share } from "../ui/Share";
import { visit } from "../visit";
import { noticesOff, unsubscribe } from "./push";

export function SignOut({ player }: { player: Player }) {
  const leave = async () => {
    await exchangeNow().catch(() => {});
    if (noticesOff(player)) await unsubscribe(player).catch(() => {});
    await fetch("/api/visits", { method: "DELETE" }).catch(() => {});
    signOut(player);
  };
  const wayBack = () => {
    if (player.owner) return <p>Your wallet lets you back in.</p>;
    if (visit.value?.has_passphrase) return <p>Your name and your passphrase let you back in.</p>;
    return (
      <>
        <p class="problem">
          You have no passphrase, so this link is the only way back to your chips. Save it first.
        </p>
        <Share link={rejoinLink(player)} label="The link that lets you back in" />
      </>
    );
  };
  const body = (
    <>
      <p>This device forgets your key, your private messages and your drafts.</p>
      {wayBack()}
    </>
  );
  return (
    <Button label="Sign out…" confirm={{ title: "Sign out?", body, yes: "Yes, sign out" }} run={leave} />
  );
}
