/** A student's page tells the arcade that they are here, and goes to their room by itself. */
import { effect, signal } from "@preact/signals";
import { api } from "../api";
import type { Assignment } from "../generated";
import { me } from "../player";
import { go } from "../router";
import { isLive, teachersActs } from "../stream/tab";
import { tell } from "../toasts";
import { isVisible } from "../visible";
import { visit } from "../visit";

const ASK_EVERY_MS = 60_000;

export const assignment = signal<Assignment | null>(null);
let wentTo: string | null = null;

export function followTheClass() {
  effect(() => {
    teachersActs.value; // A round may have begun.
    const isAStudent = visit.value?.is_a_student && me.value;
    if (!isAStudent) assignment.value = null;
    if (!isAStudent || !isLive.value || !isVisible.value) return;
    const ask = () => api<Assignment>("class").then(follow, () => {});
    ask();
    const timer = setInterval(ask, ASK_EVERY_MS);
    return () => clearInterval(timer);
  });
}

function follow(found: Assignment) {
  assignment.value = found;
  if (!found.room || !found.is_playing || found.room === wentTo) return;
  wentTo = found.room;
  if (location.pathname !== `/${found.room}`) go(`/${found.room}`);
  if (!found.is_seated) tell("You are watching this round, and will be dealt into the next.");
}
