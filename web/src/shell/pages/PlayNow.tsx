import type { Args } from "../abi";
import { arcade } from "../arcade";
import { editionOf } from "../contracts";
import { openRoom, priceOf, useDraft } from "../opening";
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
  return (
    <Button
      class="primary"
      label="Play now"
      cost={price}
      busyLabel="Opening…"
      disabled={!draft}
      run={() => openRoom(game, setup, price)}
    />
  );
}
