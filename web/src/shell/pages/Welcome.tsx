import { useState } from "preact/hooks";
import { isNewcomer, join, me, rejoin } from "../player";
import { DialogButton } from "../ui/Dialog";
import { OneField } from "../ui/OneField";
import { RejoinLink } from "./Account";

/** The first thing that a newcomer sees. A spectator can scroll past it. */
export function Welcome() {
  const [returning, setReturning] = useState(false);
  if (me.value && !isNewcomer.value) return null;
  if (me.value) {
    return (
      <section class="welcome">
        <p>
          <b>You're in.</b> Browsers forget, so keep your personal link. It is the only way back to your
          chips.
        </p>
        <div class="row">
          <DialogButton label="Show my rejoin link" title="Your rejoin link">
            <RejoinLink player={me.value} />
          </DialogButton>
          <button type="button" class="quiet" onClick={() => (isNewcomer.value = false)}>
            Hide
          </button>
        </div>
      </section>
    );
  }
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
