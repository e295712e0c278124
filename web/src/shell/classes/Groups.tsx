import type { GroupProgress } from "../generated";
import { nameOf } from "../names";

/** Each room's progress. A projector has no links, since a room shows its talk. */
export function Groups({ groups, hasLinks }: { groups: GroupProgress[]; hasLinks?: boolean }) {
  return (
    <ul class="groups">
      {groups.map(({ group, room, treatment, players, status, finished }) => (
        <li key={room} data-finished={finished} data-treatment={treatment}>
          <b>{hasLinks ? <a href={`/${room}`}>Group {group}</a> : `Group ${group}`}</b>{" "}
          {treatment && `(${treatment})`}
          <p>{status}</p>
          <small>{players.map(nameOf).join(", ")}</small>
        </li>
      ))}
    </ul>
  );
}
