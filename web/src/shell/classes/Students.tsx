/** The teacher's list of students, with their personal links. */
import { useState } from "preact/hooks";
import { linkTo } from "../arcade";
import type { StudentRow } from "../generated";
import { nameOf } from "../names";
import { complain, tell } from "../toasts";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { QrCode, Share } from "../ui/Share";

interface Props {
  students: StudentRow[];
  change: (student: StudentRow, changes: Partial<StudentRow>) => Promise<unknown>;
}

const linkOf = (student: StudentRow) => linkTo(`/#key=${student.key}`);

function stateOf({ is_absent, is_present, is_picked }: StudentRow) {
  if (is_absent) return "Absent";
  if (is_present) return "Here";
  return is_picked ? "Away" : "Not yet in";
}

export function Students({ students, change }: Props) {
  const [printsLinks, setPrintsLinks] = useState(false);
  const asLines = students.map((each) => [each.name, each.id, linkOf(each)].join("\t")).join("\n");
  return (
    <section class="panel" aria-label="Students">
      <header>
        <h2>
          {students.filter(({ is_present }) => is_present).length} of {students.length} are here
        </h2>
        <DialogButton label="Personal links" title="Personal links">
          <p>Whoever has a link plays as that student, so give each to its student alone.</p>
          <textarea class="all-links" readOnly rows={8} aria-label="Every link, to paste" value={asLines} />
          <Button
            label="Print a card for each"
            run={() => {
              setPrintsLinks(true);
              setTimeout(print);
            }}
          />
        </DialogButton>
      </header>
      <ul class="plain students">
        {students.map((student) => (
          <li key={student.number} data-present={student.is_present}>
            <span class="grow">
              <bdi>{student.name}</bdi> <small>{student.id}</small>
              <small class="trust">
                {stateOf(student)}, as {nameOf(student.player)}
              </small>
            </span>
            <input
              aria-label={`The listed group of ${student.name}`}
              placeholder="Group"
              defaultValue={student.listed_group}
              onChange={(event) =>
                change(student, { listed_group: event.currentTarget.value.trim() }).catch(complain)
              }
            />
            <Button
              label={student.is_absent ? "Back" : "Absent"}
              run={() => change(student, { is_absent: !student.is_absent })}
            />
            <DialogButton label="Link" title={student.name}>
              <Share link={linkOf(student)} label="Their personal link" />
              <Button
                label="Let this name be picked again"
                why={!student.is_picked && "Nobody has picked it."}
                run={() => change(student, { is_picked: false }).then(() => tell("It is back on the list."))}
              />
            </DialogButton>
          </li>
        ))}
      </ul>
      {printsLinks && (
        <div class="link-cards">
          {students.map((student) => (
            <div key={student.number}>
              <QrCode link={linkOf(student)} />
              <bdi>{student.name}</bdi> {student.id}
            </div>
          ))}
        </div>
      )}
    </section>
  );
}
