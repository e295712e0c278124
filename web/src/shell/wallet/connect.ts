/** Connecting a wallet, and finding the seed that the player's messages and secret points hang on. */
import { type Address, type Hex, keccak256, recoverTypedDataAddress, toHex } from "viem";
import { generatePrivateKey } from "viem/accounts";
import {
  arbitrum,
  arbitrumSepolia,
  base,
  baseSepolia,
  gnosis,
  optimism,
  optimismSepolia,
  polygon,
  sepolia,
} from "viem/chains";
import { Refused } from "../api";
import { arcade } from "../arcade";
import { become, findRecords, keptPlayers, playerOf, publish, seedRequest, standInName } from "../player";
import { keysBody } from "../talk/messages";
import { accountOf, ask, signTyped, spellings, UnknownChain, type Wallet } from "./wallet";

/** The wallet cannot give the seed again, so it must come from the player's recovery code. */
export class NeedsRecoveryCode extends Error {}

/** What the player said when they were asked for it. */
export type Recovery = { code: string } | "start afresh";

const WELL_KNOWN = [
  arbitrum,
  arbitrumSepolia,
  base,
  baseSepolia,
  gnosis,
  optimism,
  optimismSepolia,
  polygon,
  sepolia,
];

export async function connect(wallet: Wallet, recovery?: Recovery) {
  const address = await accountOnOurChain(wallet);
  const [[named], [published]] = [
    await findRecords("arcade", "name", address),
    await findRecords("arcade", "keys", address),
  ];
  const known = keptPlayers().find((kept) => kept.owner?.address === address);
  const playerWith = ({ seed, needsCode }: Seed) => ({
    secret: known?.secret ?? generatePrivateKey(),
    name: named?.body ?? standInName(address),
    owner: { address, seed, wallet: wallet.info.rdns, needsCode },
  });
  if (!published || recovery === "start afresh") {
    const player = playerWith(await newSeed(wallet, address));
    const sign = (message: string) => ask<Hex>(wallet, "personal_sign", toHex(message), address);
    await publish(playerOf(player), "arcade", "keys", await keysBody(playerOf(player)), sign);
    return become(player);
  }
  // A seed of the first release may come from either spelling.
  const candidates: Seed[] = recovery
    ? [{ seed: seedIn(recovery.code), needsCode: true }]
    : spellings(await signForTheSeed(wallet, address)).map((each) => ({
        seed: keccak256(each),
        needsCode: false,
      }));
  if (known?.owner) candidates.push({ seed: known.owner.seed, needsCode: true });
  for (const player of candidates.map(playerWith)) {
    if ((await keysBody(playerOf(player))) === published.body) return become(player);
  }
  throw recovery ? new Refused("That is not this wallet's recovery code.") : new NeedsRecoveryCode();
}

interface Seed {
  seed: Hex;
  needsCode: boolean;
}

/** A plain wallet signs alike each time, so its signature gives the same seed anywhere. Any other gets a random one. */
async function newSeed(wallet: Wallet, address: Address): Promise<Seed> {
  const signature = await signForTheSeed(wallet, address);
  const signer = await recoverTypedDataAddress({ ...seedRequest(), signature }).catch(() => null);
  if (signer === address && signature === (await signForTheSeed(wallet, address)))
    return { seed: keccak256(spellings(signature)[0]), needsCode: false };
  return { seed: generatePrivateKey(), needsCode: true };
}

const signForTheSeed = (wallet: Wallet, address: Address) => signTyped(wallet, address, seedRequest());

function seedIn(code: string): Hex {
  const digits = code.replace(/[\s-]|^\s*0x/gi, "").toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(digits)) throw new Refused("A recovery code has 64 letters and digits.");
  return `0x${digits}`;
}

async function accountOnOurChain(wallet: Wallet) {
  try {
    return await accountOf(wallet);
  } catch (error) {
    if (!(error instanceof UnknownChain)) throw error;
    await ask(wallet, "wallet_addEthereumChain", chainToAdd());
    return accountOf(wallet);
  }
}

/** The arcade's own provider is a secret, so a chain that is not well known is reached through the arcade. */
function chainToAdd() {
  const id = arcade.deployment.chain_id;
  const chain = WELL_KNOWN.find((each) => each.id === id);
  return {
    chainId: toHex(id),
    chainName: chain?.name ?? `Chain ${id}`,
    nativeCurrency: chain?.nativeCurrency ?? { name: "Ether", symbol: "ETH", decimals: 18 },
    rpcUrls: chain?.rpcUrls.default.http ?? [location.origin + arcade.rpc_for_wallets],
    ...(chain?.blockExplorers && { blockExplorerUrls: [chain.blockExplorers.default.url] }),
  };
}
