/** OpenZeppelin's standard Merkle tree of a guest list. */
import { type Address, concat, type Hex, keccak256, pad } from "viem";

const leaf = (guest: Address) => keccak256(keccak256(pad(guest)));

function tree(guests: Address[]): Hex[] {
  const leaves = [...new Set(guests.map(leaf))].sort().reverse();
  const nodes = [...new Array<Hex>(leaves.length - 1), ...leaves];
  for (let at = leaves.length - 2; at >= 0; at--) {
    nodes[at] = keccak256(concat(nodes.slice(2 * at + 1, 2 * at + 3).sort()));
  }
  return nodes;
}

export const root = (guests: Address[]) => tree(guests)[0];

/** Empty for somebody who is not on the list. */
export function proof(guests: Address[], guest: Address): Hex[] {
  const [nodes, siblings] = [tree(guests), [] as Hex[]];
  for (let at = nodes.indexOf(leaf(guest)); at > 0; at = (at - 1) >> 1) {
    siblings.push(nodes[at % 2 ? at + 1 : at - 1]);
  }
  return siblings;
}

/** A file's text, whichever encoding a spreadsheet saved it in. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding =
    bytes[0] === 0xfe || bytes[0] === 0
      ? "utf-16be"
      : bytes[0] === 0xff || bytes[1] === 0
        ? "utf-16le"
        : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
