/** What a newcomer is told next, in their first match. */
import { type MatchRoom, type MatchView, may, type Screen } from "./state";

export function hintFor(room: MatchRoom, view: MatchView, screen: Screen): string | null | undefined {
  if (view.phase === "cancelled") return undefined;
  if (view.phase === "over") return null;
  if (screen === "editor") return "Draw on the outer two rings, or tap Suggest and change it.";
  if (may(room, "vote")) return "You govern: your vote picks the board that the players get.";
  if (view.phase !== "playing" && view.phase !== "lobby")
    return "The crowd designs the next board, which grows round this one.";
  if (view.level === 1) return "Three levels, worth 1, 2 and 3 points. The first is plain tic-tac-toe.";
  if (view.fresh.length < 6) return "Faint marks are old. A winning line needs three new ones.";
  return "A ? hides a star, and another move, or a bomb. You need not press it.";
}
