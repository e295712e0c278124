/** Numbers and times as a sentence has them. */

export const number = (value: number) => value.toLocaleString("en");

export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const listing = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

export const sentenceCase = (text: string) =>
  text.charAt(0).toUpperCase() + text.slice(1).replace(/[_-]/g, " ");

const UNITS = [
  [86400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
] as const;

/** The two largest units: "2 days 3 hours". */
export function span(seconds: number): string {
  const first = UNITS.findIndex(([size]) => seconds >= size);
  if (first < 0) return "0 seconds";
  const [[size, unit], [smaller, smallerUnit] = UNITS[3]] = UNITS.slice(first);
  const rest = Math.floor((seconds % size) / smaller);
  return count(Math.floor(seconds / size), unit) + (rest ? ` ${count(rest, smallerUnit)}` : "");
}

/** What follows "every": "day", or "2 days". */
export const period = (seconds: number) => span(seconds).replace(/^1 (\w+)$/, "$1");

export function timer(seconds: number): string {
  const left = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [left / 86400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}:${String(left % 60).padStart(2, "0")}`;
}

export function ago(seconds: number): string {
  const [size, unit] = UNITS.find(([each]) => seconds >= each) ?? UNITS[3];
  return size === 1 ? "now" : `${Math.floor(seconds / size)}${unit[0]}`;
}

/** A moment in the reader's own time zone: "22:00", or with its day if that is not today. */
export function timeOfDay(milliseconds: number): string {
  const moment = new Date(milliseconds);
  if (Number.isNaN(moment.getTime())) return "";
  const isToday = moment.toDateString() === new Date().toDateString();
  const day = isToday ? {} : ({ day: "numeric", month: "short" } as const);
  return moment.toLocaleString(undefined, { ...day, hour: "2-digit", minute: "2-digit" });
}

const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

export const ordinal = (place: number) =>
  place + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];

export const signed = (value: number) => `${value < 0 ? "−" : "+"}${number(Math.abs(value))}`;
