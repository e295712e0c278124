import { useState } from "preact/hooks";
import { SignIn } from "../account/SignIn";
import { findPlayers } from "../names";
import { join, me } from "../player";
import { Dialog } from "../ui/Dialog";
import { OneField } from "../ui/OneField";

/** The first thing that a newcomer sees. A spectator can leave it be. */
export function Welcome() {
  const [isReturning, setReturning] = useState(false);
  /** The name that they typed, if a player here has it. */
  const [taken, setTaken] = useState("");
  if (me.value) return null;
  const joinOrRecognise = async (typed: string) => {
    try {
      await join(typed);
    } catch (error) {
      const [name = ""] = Object.values(await findPlayers(typed.trim()).catch(() => ({})));
      setTaken(name.toLowerCase() === typed.trim().toLowerCase() ? name : "");
      throw error;
    }
  };
  return (
    <section class="welcome">
      <button
        type="button"
        class="link returning"
        data-urged={Boolean(taken)}
        onClick={() => setReturning(true)}
      >
        {taken ? "That is me: sign in" : "I have played here before"}
      </button>
      <OneField
        id="name"
        label="Pick a name to play"
        button="Let's play"
        maxLength={32}
        submit={joinOrRecognise}
      />
      {isReturning && (
        <Dialog title="Welcome back" onClose={() => setReturning(false)}>
          <SignIn knownAs={taken} />
        </Dialog>
      )}
    </section>
  );
}
