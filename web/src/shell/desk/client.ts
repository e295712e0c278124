/** Asking the desk's routes. The secret leaves the address at once, and is kept for this tab alone. */
import { Offline, Refused } from "../api";
import { learnNames } from "../names";

const KEPT_AS = "parlour/1/desk";

export function takeTheSecret() {
  if (!location.hash) return;
  sessionStorage.setItem(KEPT_AS, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

export const deskLink = () => `${location.origin}/host#${sessionStorage.getItem(KEPT_AS)}`;

/** It is not tried again, since each act is logged. */
export async function askTheDesk<T>(route: string, body?: object): Promise<T> {
  const headers = {
    authorization: `Bearer ${sessionStorage.getItem(KEPT_AS)}`,
    "content-type": "application/json",
  };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`/api/desk${route}`, { headers, ...post }).catch(() =>
    Promise.reject(new Offline()),
  );
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error);
  learnNames(answer.names);
  if (answer.secret) sessionStorage.setItem(KEPT_AS, answer.secret);
  return answer;
}
