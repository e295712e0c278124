/** An approval that a token takes by signature (ERC-2612), so that the sponsor can send it. */
import {
  type Address,
  decodeFunctionResult,
  domainSeparator,
  encodeFunctionData,
  type Hex,
  parseAbi,
  parseSignature,
} from "viem";
import { Refused } from "../api";
import { arcade, presentTime } from "../arcade";
import { callAtTheHead } from "../chain";
import { token } from "../contracts";
import { signTyped, type Wallet } from "./wallet";

const TOKEN = parseAbi([
  "function permit(address owner, address spender, uint256 value, uint256 deadline, uint8 v, bytes32 r, bytes32 s)",
  "function DOMAIN_SEPARATOR() view returns (bytes32)",
  "function name() view returns (string)",
  "function version() view returns (string)",
  "function nonces(address owner) view returns (uint256)",
]);
const PERMIT = [
  { name: "owner", type: "address" },
  { name: "spender", type: "address" },
  { name: "value", type: "uint256" },
  { name: "nonce", type: "uint256" },
  { name: "deadline", type: "uint256" },
];
const LIFETIME = 600;

/** The data of the call to the token. Null if the token has no such permits, or the wallet cannot sign one. */
export async function signPermit(wallet: Wallet, owner: Address, spender: Address, value: bigint) {
  const [name, version, separator, nonce] = await Promise.all([
    askToken<string>("name"),
    askToken<string>("version"),
    askToken<Hex>("DOMAIN_SEPARATOR"),
    askToken<bigint>("nonces", owner),
  ]);
  const chainId = arcade.deployment.chain_id;
  const domain = { name: name ?? "", version: version ?? "1", chainId, verifyingContract: token().address };
  if (nonce === null || separator !== domainSeparator({ domain })) return null;

  const deadline = BigInt(Math.floor(presentTime()) + LIFETIME);
  const message = { owner, spender, value, nonce, deadline };
  const signature = await signTyped(wallet, owner, {
    domain,
    types: { Permit: PERMIT },
    primaryType: "Permit",
    message,
  });
  if (signature.length !== 132) return null;
  const { r, s, yParity } = parseSignature(signature);
  return encodeFunctionData({
    abi: TOKEN,
    functionName: "permit",
    args: [owner, spender, value, deadline, 27 + yParity, r, s],
  });
}

async function askToken<T>(
  functionName: "name" | "version" | "DOMAIN_SEPARATOR" | "nonces",
  owner?: Address,
) {
  try {
    const data = encodeFunctionData({ abi: TOKEN, functionName, args: owner ? [owner] : [] });
    const reply = await callAtTheHead(token().address, data, 2);
    return reply === "0x" ? null : (decodeFunctionResult({ abi: TOKEN, functionName, data: reply }) as T);
  } catch (error) {
    if (error instanceof Refused) return null;
    throw error;
  }
}
