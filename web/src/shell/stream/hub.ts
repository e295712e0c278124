/** A browser has only six connections to a host, so its tabs share one for each player. */
import { Line } from "./line";
import type { Wants } from "./news";

const lines = new Map<string | null, Line>();

/** A tab sends what it wants whenever that changes, and null when it leaves. */
export function serve(tab: MessagePort) {
  tab.onmessage = ({ data: wants }: MessageEvent<Wants | null>) => {
    for (const [player, line] of lines) {
      line.tabs.delete(tab);
      if (line.tabs.size === 0 && player !== wants?.player) {
        line.close();
        lines.delete(player);
      }
    }
    if (!wants) return;
    const line = lines.get(wants.player) ?? new Line(wants.player);
    lines.set(wants.player, line);
    line.tabs.set(tab, wants);
    line.reconnectSoon();
  };
}
