/** The recovery code of a wallet that cannot sign the same way twice. */
import type { Player } from "../player";
import { Button } from "../ui/Button";
import { OneField } from "../ui/OneField";
import type { Recovery } from "./connect";

export function RecoveryCode({ player }: { player: Player }) {
  const code = player.owner?.seed.slice(2).match(/.{8}/g)?.join("-");
  return (
    <p>
      <b>Keep this recovery code.</b> Your wallet signs differently each time, so on another device you need
      the code for your messages and secret points. You can always claim your chips without it.{" "}
      <code class="recovery-code">{code}</code>
    </p>
  );
}

export function AskForTheCode({ connect }: { connect: (recovery: Recovery) => Promise<unknown> }) {
  return (
    <>
      <p>
        <b>This wallet needs its recovery code.</b> It is under your name, on the device where you first
        connected.
      </p>
      <OneField
        id="recovery-code"
        label="Your recovery code"
        button="Connect"
        submit={(code) => connect({ code })}
      />
      <Button
        label="Go on without it"
        confirm={{
          title: "Go on without the code?",
          body: "You keep your seats and your chips, and can claim. Your messages so far are lost, and so are your secret points in games under way.",
          yes: "Yes, go on",
        }}
        run={() => connect("start afresh")}
      />
    </>
  );
}
