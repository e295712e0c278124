/** Which contract a call goes to. */

import type { Address } from "viem";
import { Refused } from "./api";
import { arcade } from "./arcade";
import type { Edition } from "./generated";

export interface Contract {
  name: string;
  address: Address;
  /** Whose ABI and refusals it has. The token is no game's. */
  game?: string;
}

export const token = (): Contract => ({ name: "Token", address: arcade.deployment.contracts.Token });

/** The edition that holds a room. Without an id it is the newest, where rooms are made. */
export function editionOf(game: string, id = Infinity): Edition {
  const editions = arcade.deployment.editions.filter((edition) => edition.game === game);
  return editions.findLast((edition) => edition.first_id <= id) ?? editions[0];
}

/** Without a name it is the one that holds the rooms, their chips and the sessions. */
export function contractOf(edition: Edition, name = Object.keys(edition.contracts)[0]): Contract {
  if (!Object.hasOwn(edition.contracts, name)) throw new Refused(`This game has no contract called ${name}.`);
  return { name, address: edition.contracts[name], game: edition.game };
}

/** The first edition of Parlour's own games is older than sessions for one room. */
export const canLimitSessions = (edition: Edition) =>
  edition.number > 1 || !Object.values(arcade.deployment.contracts).includes(contractOf(edition).address);
