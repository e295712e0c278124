/** This device's Web Push subscription. */

import { api, Refused } from "../api";
import type { PushKey } from "../generated";
import { mutedPlayers } from "../own/own";
import { type Player, publish } from "../player";
import { recall, remember } from "../storage";
import { lookingToken, sayWhetherLooking } from "../visit";

/** The labels of the notices that are not wanted. Null is for a device that is not subscribed. */
export function noticesOff(player: Player) {
  const isAnothers = recall("push-is-for", player.address) !== player.address;
  return isAnothers ? null : recall<string[] | null>("push", null);
}

export function whyPushCannotWork(): string | null {
  if (!isSecureContext)
    return "Browsers allow notices only over HTTPS, and this arcade is on plain HTTP. Its host can put it behind a tunnel.";
  if (!("PushManager" in globalThis)) {
    return "This browser has no notices for a page. On an iPhone, add the page to the home screen, open it there, and sign in with your passphrase or rejoin link.";
  }
  return Notification.permission === "denied"
    ? "This browser has blocked notices from here. Allow them in the site's settings."
    : null;
}

async function pushManager() {
  await navigator.serviceWorker.register("/service-worker.js");
  return (await navigator.serviceWorker.ready).pushManager;
}

export async function subscribe(player: Player, off: string[]) {
  // Without a tap, Safari answers a request with "denied", even if it has given permission.
  const isAllowed =
    Notification.permission === "granted" || (await Notification.requestPermission()) === "granted";
  if (!isAllowed) throw new Refused("Notices were not allowed.");
  const [manager, { key }] = await Promise.all([pushManager(), api<PushKey>("push")]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await manager.subscribe(options).catch(async () => {
    // Another arcade may have had this address, with another key.
    if (await (await manager.getSubscription())?.unsubscribe()) return manager.subscribe(options);
    throw new Refused(
      "This browser's push service did not answer. You will be told only while a game's tab is open.",
    );
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = { endpoint, keys, off, muted: mutedPlayers(), token: await lookingToken(player) };
  await publish(player, "arcade", "push", JSON.stringify(body));
  remember("push", off);
  remember("push-is-for", player.address);
  await sayWhetherLooking(player);
}

export async function unsubscribe(player: Player) {
  const subscription = await (await pushManager()).getSubscription();
  if (subscription)
    await publish(player, "arcade", "push", JSON.stringify({ endpoint: subscription.endpoint }));
  await subscription?.unsubscribe();
  remember("push", null);
}

/** A browser may replace a subscription at any time, and the list of muted players changes. */
export async function renewIfSubscribed(player: Player) {
  const off = noticesOff(player);
  if (!off || player.seat) return;
  if (whyPushCannotWork() || Notification.permission !== "granted") return remember("push", null);
  try {
    await subscribe(player, off);
  } catch (error) {
    const isStillSubscribed = await (await pushManager()).getSubscription();
    if (!isStillSubscribed) remember("push", null); // So the switches show that nothing will come.
    throw error;
  }
}

/** An installed page has no address bar, so its service worker says when the arcade is down. */
export function registerIfInstalled() {
  if (isSecureContext && matchMedia("(display-mode: standalone)").matches) pushManager().catch(() => {});
}
