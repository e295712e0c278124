/** A replay that is opened from a file. scenarios/recording.py writes it, and it stands in for an arcade. */

import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import { render } from "preact";
import { answerFromARecording, Offline } from "./shell/api";
import { openArcade } from "./shell/arcade";
import { pagesOf } from "./shell/games";
import type { Note } from "./shell/generated";
import { learnNames, type Names } from "./shell/names";
import { tell, whenFollowed } from "./shell/stream/tab";
import "./shell/styles/index.css";

interface Recording {
  game: string;
  about: { title: string; noun: string; pitch: string };
  names: Names;
  first: { id: number; clock: number };
  /** What each move changed. */
  steps: JSONPatchDocument[];
  notes: Note[];
}

const recording: Recording = JSON.parse(document.getElementById("recording")?.textContent ?? "");
const { game, about, names, first, steps, notes } = recording;
const NOTES_SHOWN = 200;

function momentAfter(step: number) {
  const state = immutableJSONPatch<Recording["first"]>(first, steps.slice(0, step).flat());
  return { ...state, names, notes: notes.filter((note) => note.step <= step).slice(-NOTES_SHOWN) };
}

function answer(path: string) {
  const { pathname, searchParams } = new URL(path, "file:");
  if (pathname.endsWith("/replay")) return momentAfter(Number(searchParams.get("step")));
  if (pathname.endsWith("/notes"))
    return { notes: notes.filter(({ kind }) => searchParams.get("kinds")?.split(",").includes(kind)) };
  if (pathname === "/api/names") return { names };
  if (pathname === "/api/arcade")
    return {
      id: "recording",
      deployment: { contracts: {}, editions: [{ game, number: 2, first_id: 0, contracts: {} }] },
      policy: {},
      games: [game],
      catalogue: { [game]: { ...about, refusals: {}, actions: [] } },
      clock: first.clock,
    };
  throw new Offline("This is a recording.");
}

async function start() {
  answerFromARecording(answer);
  await openArcade();
  learnNames(names);
  const { Play } = await pagesOf(game);
  const page = (
    <>
      <header class="top">
        <h1>
          <span>{about.title}</span> <small>replay</small>
        </h1>
      </header>
      <main>
        <Play game={game} id={first.id} />
      </main>
    </>
  );
  const last = momentAfter(steps.length);
  whenFollowed((topic) => tell({ kind: "room", topic, state: last, notes: last.notes, advice: null, names }));
  render(page, document.getElementById("app") as HTMLElement);
}

start();
