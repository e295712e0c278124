/** The desk's list of classes, and the form for a new one. */
import { useEffect, useState } from "preact/hooks";
import { askTheDesk } from "../desk/client";
import type { Classes, TeachersView } from "../generated";
import { go } from "../router";
import { complain } from "../toasts";
import { Button } from "../ui/Button";
import { Switch } from "../ui/Switch";
import { TextFile } from "../ui/TextFile";
import { count } from "../words";

export function ClassList() {
  const [classes, setClasses] = useState<Classes["classes"]>([]);
  useEffect(
    () => void askTheDesk<Classes>("/classes").then((found) => setClasses(found.classes), complain),
    [],
  );
  return (
    <section class="panel" aria-label="Classes">
      <h2>Classes</h2>
      <ul class="plain">
        {classes.map(({ number, title, students, rounds }) => (
          <li key={number}>
            <a href={`/host/${number}`}>
              <bdi>{title}</bdi>
            </a>
            <small>
              {count(students, "student")}, {count(rounds, "round")}
            </small>
          </li>
        ))}
      </ul>
      <details>
        <summary>New class</summary>
        <NewClass />
      </details>
    </section>
  );
}

function NewClass() {
  const [title, setTitle] = useState("");
  const [roster, setRoster] = useState("");
  const [usesRealNames, setUsesRealNames] = useState(false);
  const [made, setMade] = useState<TeachersView>();
  const create = async () => {
    const view = await askTheDesk<TeachersView>("/classes", {
      title,
      roster,
      uses_real_names: usesRealNames,
    });
    if (view.passed_over.length) setMade(view);
    else go(`/host/${view.number}`);
  };
  if (made) {
    return (
      <div class="stack">
        <p>The class has {count(made.students.length, "student")}. These lines were left out:</p>
        <ul>
          {made.passed_over.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <a class="button primary" href={`/host/${made.number}`}>
          Go to the class
        </a>
      </div>
    );
  }
  return (
    <div class="stack">
      <div class="setting">
        <label for="class-title">What it is called</label>
        <input
          id="class-title"
          maxLength={60}
          value={title}
          onInput={(event) => setTitle(event.currentTarget.value)}
        />
      </div>
      <div class="setting">
        <label for="roster">Its students</label>
        <textarea
          id="roster"
          rows={4}
          value={roster}
          onInput={(event) => setRoster(event.currentTarget.value)}
        />
        <small>
          Paste a name a line, or pick a CSV from Canvas, Moodle or a spreadsheet. With none, students type
          their names.
        </small>
        <TextFile label="A roster file" onText={setRoster} />
      </div>
      <Switch
        label="Students play under their real names"
        detail="Otherwise each gets a made-up one."
        on={usesRealNames}
        onChange={setUsesRealNames}
      />
      <Button class="primary" label="Make the class" run={create} />
    </div>
  );
}
