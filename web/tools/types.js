/** Turns what schemas.py prints into each game's generated.ts. */
import { writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const options = {
  additionalProperties: false,
  bannerComment: "/** Generated from the game's Python types by `npm run types`. */",
};

for (const [game, schema] of Object.entries(await json(process.stdin))) {
  await writeFile(`src/games/${game}/generated.ts`, await compile(schema, "Parts", options));
}
