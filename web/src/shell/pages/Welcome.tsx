import { useState } from "preact/hooks";
import { join, me, rejoin } from "../player";
import { OneField } from "../ui/OneField";

/** The first thing that a newcomer sees. A spectator can leave it be. */
export function Welcome() {
  const [returning, setReturning] = useState(false);
  if (me.value) return null;
  return (
    <section class="welcome">
      {returning ? (
        <OneField key="link" id="link" label="Paste your rejoin link" button="Rejoin" submit={rejoin} />
      ) : (
        <OneField
          key="name"
          id="name"
          label="Pick a name to play"
          button="Let's play"
          maxLength={32}
          submit={join}
        />
      )}
      <button type="button" class="link" onClick={() => setReturning(!returning)}>
        {returning ? "I am new here" : "I have played here before"}
      </button>
    </section>
  );
}
