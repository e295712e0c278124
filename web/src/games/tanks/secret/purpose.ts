/** What a tank's key for secret points is derived for. It is apart from the cryptography, which loads on demand. */
import { concat, toHex } from "viem";

export const purposeOfTheKey = (game: number) =>
  concat([toHex("Parlour secret points 1"), toHex(game, { size: 32 })]);
