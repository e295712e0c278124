/** Turns what schemas.py prints into a generated.ts for the shell and for each game. */
import { writeFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const options = {
  additionalProperties: false,
  bannerComment: "/** Generated from Python's types by `npm run types`. */",
};

for (const [folder, schema] of Object.entries(await json(process.stdin))) {
  await writeFile(`src/${folder}/generated.ts`, await compile(schema, "Parts", options));
}
