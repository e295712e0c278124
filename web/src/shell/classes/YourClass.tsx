import { me } from "../player";
import { assignment } from "./student";

export function YourClass() {
  const found = assignment.value;
  if (!found) return null;
  return (
    <section class="panel" aria-label="Your class">
      <h2>
        <bdi>{found.title}</bdi>
      </h2>
      <p>
        You play as <b>{me.value?.name}</b>.{" "}
        {found.is_playing ? (
          <a href={`/${found.room}`}>Go to your room</a>
        ) : (
          "Keep this page open. It takes you to your room when your teacher starts a round."
        )}
      </p>
    </section>
  );
}
