/**
 * The state machine of a signed move. chain/sending/steps.py is its twin, and explains its words.
 * A move has three ends: played, never played, or not known yet. Once it has left, only the chain says which.
 */

export type Answer = "taken" | "unclear" | "turned away" | "declined" | "refused" | "down";
export type Sighting =
  "nothing" | "played" | "reverted" | "expired" | "withdrawn" | "nonce taken" | "untraceable";
export type Step = "played" | "never" | "sign again" | "ask again" | "withdraw" | "in doubt" | "lost track";

/** `mayBeHeld` says that somebody may have the signed bytes, whatever the last answer was. */
export function nextStep(seen: Sighting, answer: Answer, mayBeHeld: boolean, isLate: boolean): Step {
  if (seen === "played") return "played";
  if (seen === "reverted" || seen === "expired" || seen === "withdrawn") return "never";
  if (seen === "nonce taken") return "sign again";
  if (seen === "untraceable") return "lost track";
  if (answer === "turned away" && !mayBeHeld) return "never";
  if (isLate || answer === "turned away" || answer === "declined" || answer === "down") return "in doubt";
  if (answer === "refused") return "withdraw";
  return "ask again";
}
