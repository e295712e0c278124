/** Where a class's QR code leads. A student picks their name, or types it. */
import { useState } from "preact/hooks";
import { api } from "../api";
import { useFetched } from "../fetched";
import type { StudentsKey, Unpicked } from "../generated";
import { rejoin } from "../player";
import { go } from "../router";
import { Button } from "../ui/Button";
import { assignment } from "./student";
import { YourClass } from "./YourClass";

export function Join({ code }: { code: string }) {
  const route = `classes/${encodeURIComponent(code)}/students`;
  const { found, problem } = useFetched<Unpicked>(route);
  const [typed, setTyped] = useState({ name: "", id: "" });
  if (!found) return <p class="notice">{problem ?? "Loading…"}</p>;
  if (assignment.value?.title === found.title) return <YourClass />;
  const arrive = async (who: object) => {
    await rejoin((await api<StudentsKey>(route, who)).key);
    go("/");
  };
  const matching = found.students.filter(({ name }) =>
    name.toLowerCase().includes(typed.name.trim().toLowerCase()),
  );
  const field = (name: "name" | "id", label: string) => (
    <div class="setting">
      <label for={`student-${name}`}>{label}</label>
      <input
        id={`student-${name}`}
        autocomplete="off"
        maxLength={200}
        value={typed[name]}
        onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
      />
    </div>
  );
  return (
    <section class="panel sheet-of-paper">
      <h1>
        <bdi>{found.title}</bdi>
      </h1>
      {field("name", "Your name")}
      <div class="buttons">
        {matching.map(({ number, name }) => (
          <Button
            key={number}
            label={name}
            confirm={{
              title: `Are you ${name}?`,
              body: "Nobody else can pick this name afterwards.",
              yes: "Yes, that is me",
            }}
            run={() => arrive({ number })}
          />
        ))}
      </div>
      {matching.length === 0 && (
        <>
          {field("id", "Your student id, if you have one")}
          <Button
            class="primary"
            label="Join the class"
            why={!typed.name.trim() && "Type your name first."}
            run={() => arrive(typed)}
          />
        </>
      )}
    </section>
  );
}
