/** Applies what core/changes.py found. */

export interface Change {
  path: (string | number)[];
  value?: unknown;
  splice?: [number, number, ...unknown[]];
}

type Holder = Record<string | number, unknown>;

export function apply(state: object, changes: Change[]) {
  for (const change of changes) {
    const key = change.path[change.path.length - 1];
    const holder = change.path
      .slice(0, -1)
      .reduce<Holder>((part, step) => part[step] as Holder, state as Holder);
    if (change.splice) (holder[key] as unknown[]).splice(...change.splice);
    else if ("value" in change) holder[key] = change.value;
    else delete holder[key];
  }
}
