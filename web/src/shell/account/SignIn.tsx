import { useState } from "preact/hooks";
import { rejoin } from "../player";
import { OneField } from "../ui/OneField";

export function SignIn({ knownAs = "" }: { knownAs?: string }) {
  const [name, setName] = useState(knownAs);
  const signIn = async (passphrase: string) =>
    (await import("./passphrase")).signInByPassphrase(name, passphrase);
  return (
    <>
      <div class="setting">
        <label for="known-as">Your name</label>
        <input
          id="known-as"
          autocomplete="username"
          maxLength={32}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </div>
      <OneField
        id="passphrase"
        label="Your passphrase"
        button="Sign in"
        secret="current-password"
        submit={signIn}
      />
      <OneField id="link" label="Or paste your rejoin link" button="Rejoin" submit={rejoin} />
    </>
  );
}
