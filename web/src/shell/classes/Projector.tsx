/** What the whole room sees: how to join, who is in, each room's progress, and then the results. */
import { api } from "../api";
import { arcade, linkTo } from "../arcade";
import type { Chart, Projection } from "../generated";
import { learnNames, nameOf } from "../names";
import { QrCode } from "../ui/Share";
import { number } from "../words";
import { Groups } from "./Groups";
import { usePolled } from "./polled";

export function Projector({ code }: { code: string }) {
  const [shown, problem] = usePolled(() => api<Projection>(`classes/${encodeURIComponent(code)}`));
  if (!shown) return <p class="notice">{problem || "Loading…"}</p>;
  learnNames(shown.names);
  const link = linkTo(`/class/${shown.code}`);
  const state = shown.is_playing ? "" : " is over";
  return (
    <div class="projector">
      <section class="felt joining">
        <h1>
          <bdi>{shown.title}</bdi>
        </h1>
        <QrCode link={link} />
        <p class="address">{link.replace(/^https?:\/\//, "")}</p>
        <h2>
          {shown.present.length} of {shown.enrolled} are in
        </h2>
      </section>
      <section class="stack">
        <h2>
          {shown.game
            ? `Round ${shown.round}${shown.is_paused ? " is paused" : state}: ${arcade.catalogue[shown.game].title}`
            : "Scan the code, and pick your name"}
        </h2>
        {!shown.game && (
          <ul class="groups">
            {shown.present.map((player) => (
              <li key={player}>
                <bdi>{nameOf(player)}</bdi>
              </li>
            ))}
          </ul>
        )}
        {shown.is_playing && <Groups groups={shown.groups} />}
        <div class="charts">
          {shown.charts.map((chart) => (
            <Bars key={chart.title} {...chart} />
          ))}
        </div>
      </section>
    </div>
  );
}

function Bars({ title, bars }: Chart) {
  const values = bars.map(({ value }) => value);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const percent = (length: number) => `${(100 * length) / (most - least || 1)}%`;
  return (
    <figure class="panel bars">
      <figcaption>{title}</figcaption>
      <table>
        <tbody>
          {bars.map(({ label, value, treatment }) => (
            <tr key={label + treatment} data-treatment={treatment}>
              <th scope="row">
                <bdi>{label}</bdi> {treatment && `(${treatment})`}
              </th>
              <td>
                <i
                  style={{ marginLeft: percent(Math.min(0, value) - least), width: percent(Math.abs(value)) }}
                />
              </td>
              <td>{number(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </figure>
  );
}
