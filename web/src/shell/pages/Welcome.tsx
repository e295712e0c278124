import { useState } from "preact/hooks";
import { SignIn } from "../account/SignIn";
import { join, me } from "../player";
import { Dialog } from "../ui/Dialog";
import { OneField } from "../ui/OneField";

/** The first thing that a newcomer sees. A spectator can leave it be. */
export function Welcome() {
  const [isReturning, setReturning] = useState(false);
  if (me.value) return null;
  return (
    <section class="welcome">
      <OneField id="name" label="Pick a name to play" button="Let's play" maxLength={32} submit={join} />
      <button type="button" class="link" onClick={() => setReturning(true)}>
        I have played here before
      </button>
      {isReturning && (
        <Dialog title="Welcome back" onClose={() => setReturning(false)}>
          <SignIn />
        </Dialog>
      )}
    </section>
  );
}
