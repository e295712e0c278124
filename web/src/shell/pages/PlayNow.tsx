import { useEffect, useState } from "preact/hooks";
import type { Args } from "../abi";
import { arcade } from "../arcade";
import { shortOf } from "../chips";
import { editionOf } from "../contracts";
import { openRoom, priceOf, useDraft } from "../opening";
import { me } from "../player";
import { complain, tell } from "../toasts";
import { Button } from "../ui/Button";

/** One tap to a good game against the house bots. */
export function PlayNow({ game }: { game: string }) {
  const { play_now, has_house_room } = arcade.catalogue[game];
  if (!arcade.bots) return null;
  if (play_now) return <NewGame game={game} wishes={play_now} />;
  if (!has_house_room) return null;
  return (
    <a class="button primary" href={`/${game}/${editionOf(game, 0).first_id}`}>
      Play now
    </a>
  );
}

function NewGame({ game, wishes }: { game: string; wishes: Args }) {
  const setup = { wishes, joins: true, bots: ["players", "bidders"] };
  const draft = useDraft(game, setup);
  const price = draft ? priceOf(draft) : 0;
  const [waitsForAName, setWaiting] = useState(false);
  useEffect(() => {
    if (waitsForAName && me.value)
      openRoom(game, setup, price)
        .catch(complain)
        .finally(() => setWaiting(false));
  }, [me.value?.address]);
  const play = () => {
    if (me.value || arcade.policy.sign_in !== "name") return openRoom(game, setup, price);
    setWaiting(true);
    document.getElementById("name")?.focus();
    tell("Pick a name, and your game starts.");
  };
  const [firstSentence] = arcade.catalogue[game].opening_pays.split(". ");
  return (
    <>
      <Button
        class="primary"
        label="Play now"
        cost={price}
        busyLabel="Opening…"
        disabled={!draft || (waitsForAName && me.value !== null)}
        why={shortOf(price)}
        run={play}
      />
      {price > 0 && (
        <small class="price">
          {draft?.cost ? `The chips ${firstSentence}.` : "The chips go into the prize."}
        </small>
      )}
    </>
  );
}
