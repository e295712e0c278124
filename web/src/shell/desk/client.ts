/** Asking the desk's routes. The secret leaves the address at once, and is kept for this tab alone. */
import { Offline, Refused } from "../api";
import { save } from "../download";
import { learnNames } from "../names";

const KEPT_AS = "parlour/1/desk";

export function takeTheSecret() {
  if (!location.hash) return;
  sessionStorage.setItem(KEPT_AS, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

export const deskLink = () => `${location.origin}/host#${sessionStorage.getItem(KEPT_AS)}`;

/** It is not tried again, since each act is logged. */
async function request(route: string, method: string, body?: object) {
  const headers = {
    authorization: `Bearer ${sessionStorage.getItem(KEPT_AS)}`,
    "content-type": "application/json",
  };
  const response = await fetch(`/api/desk${route}`, { headers, method, body: JSON.stringify(body) }).catch(
    () => Promise.reject(new Offline()),
  );
  if (!response.ok) throw new Refused((await response.json()).error);
  return response;
}

export async function askTheDesk<T>(
  route: string,
  body?: object,
  method = body ? "POST" : "GET",
): Promise<T> {
  const answer = await (await request(route, method, body)).json();
  learnNames(answer.names);
  if (answer.secret) sessionStorage.setItem(KEPT_AS, answer.secret);
  return answer;
}

/** Has the browser save the file that a route makes. */
export async function downloadFromTheDesk(route: string, name: string) {
  save(await (await request(route, "POST")).blob(), name);
}
