/** The one screen from which a teacher runs a class. */
import { arcade, linkTo } from "../arcade";
import { askTheDesk, downloadFromTheDesk } from "../desk/client";
import type { TeachersView } from "../generated";
import { go } from "../router";
import { Button } from "../ui/Button";
import { Groups } from "./Groups";
import { NextRound } from "./NextRound";
import { usePolled } from "./polled";
import { Students } from "./Students";

const SHEETS = ["decisions", "students", "talk"];

export function Classroom({ number }: { number: number }) {
  const route = `/classes/${number}`;
  const [view, problem, setView] = usePolled(() => askTheDesk<TeachersView>(route));
  if (!view) return <p class="notice">{problem || "Loading…"}</p>;
  const post = async (path: string, body: object = {}) => setView(await askTheDesk(`${route}/${path}`, body));
  const download = (file: string) => downloadFromTheDesk(`${route}/sheets/${file}`, file);
  const ending = {
    title: `End round ${view.round} now?`,
    body: "Each room stops as it stands. A game of sealed rounds finishes the one that it is in.",
    yes: "Yes, end it",
  };
  const deleting = {
    title: "Delete this class?",
    body: "Its real names and ids are forgotten, and its sheet can no longer be made. Its players and rooms stay.",
    yes: "Yes, delete it",
  };
  return (
    <>
      <div class="row wrap">
        <h1 class="grow">
          <bdi>{view.title}</bdi>
        </h1>
        <a href="/host">The desk</a>
        <a class="button" href={linkTo(`/projector/${view.code}`)} target="_blank" rel="noreferrer">
          Open the projector's page
        </a>
      </div>
      {problem && <p class="problem">{problem}</p>}
      <div class="classroom">
        <div class="stack">
          {view.game && (
            <section class="panel" aria-label="This round">
              <h2>
                Round {view.round}
                {!view.is_playing && " is over"}: {arcade.catalogue[view.game].title}
              </h2>
              <Groups groups={view.groups} hasLinks />
              {view.is_playing && (
                <div class="buttons">
                  <Button
                    class="primary"
                    label={view.is_paused ? "Go on" : "Pause"}
                    run={() => post(view.is_paused ? "round/resume" : "round/pause")}
                  />
                  <Button label="End the round…" confirm={ending} run={() => post("round/end")} />
                </div>
              )}
            </section>
          )}
          <section
            class="panel"
            aria-label="The next round"
            style={{ display: view.is_playing ? "none" : undefined }}
          >
            <h2>Round {view.round + 1}</h2>
            <NextRound view={view} start={(plan) => post("rounds", plan)} />
          </section>
          <section class="panel" aria-label="The sheet">
            <h2>The sheet</h2>
            <div class="row wrap">
              <Button class="primary" label="Download the workbook" run={() => download("class.xlsx")} />
              {SHEETS.map((name) => (
                <Button key={name} class="link" label={`${name}.csv`} run={() => download(`${name}.csv`)} />
              ))}
              <span class="grow" />
              <Button
                label="Delete the class…"
                confirm={deleting}
                run={() => askTheDesk(route, undefined, "DELETE").then(() => go("/host"))}
              />
            </div>
          </section>
        </div>
        <Students
          students={view.students}
          change={(student, changes) => post(`students/${student.number}`, changes)}
        />
      </div>
    </>
  );
}
