/** A node for tests, which runs Glamsterdam's rules and prices on ethereumjs. It prints its port. */
import { createServer } from "node:http";
import { createBlock } from "@ethereumjs/block";
import { createCustomCommon, Mainnet } from "@ethereumjs/common";
import { createTx, createTxFromRLP } from "@ethereumjs/tx";
import { bytesToHex, createAccount, createAddressFromString, hexToBytes } from "@ethereumjs/util";
import { createVM, runTx } from "@ethereumjs/vm";

const CHAIN_ID = 31338;
const BLOCK_GAS = 60_000_000n;
const common = createCustomCommon({ chainId: CHAIN_ID }, Mainnet, { hardfork: "amsterdam" });
const vm = await createVM({ common });
const [headers, receipts, transactions] = [[], new Map(), new Map()];

const hex = (number) => `0x${number.toString(16)}`;
const hashOf = (number) => `0x${(number + 1).toString(16).padStart(64, "0")}`;
const now = () => Math.floor(Date.now() / 1000);
const account = (address) => vm.stateManager.getAccount(createAddressFromString(address));

function seal(time, hashes = [], bloom = "0x0") {
  const number = headers.length;
  headers.push({
    number: hex(number),
    hash: hashOf(number),
    parentHash: hashOf(number - 1),
    timestamp: hex(time),
    gasLimit: hex(BLOCK_GAS),
    baseFeePerGas: "0x7",
    logsBloom: bloom,
    transactions: hashes,
  });
}

function run(tx, options = {}) {
  const header = {
    number: headers.length,
    timestamp: now(),
    gasLimit: BLOCK_GAS,
    baseFeePerGas: 7,
    slotNumber: headers.length,
  };
  return runTx(vm, {
    tx,
    block: createBlock({ header }, { common, skipConsensusFormatValidation: true }),
    skipHardForkValidation: true,
    ...options,
  });
}

async function attempt({ from = `0x${"11".repeat(20)}`, to, data, value }, gasLimit) {
  const nonce = (await account(from))?.nonce ?? 0;
  const tx = createTx(
    { type: 2, to, data, value, nonce, gasLimit, maxFeePerGas: 7 },
    { common, freeze: false },
  );
  tx.getSenderAddress = () => createAddressFromString(from);
  await vm.stateManager.checkpoint();
  try {
    const { execResult } = await run(tx, { skipBalance: true });
    const reply = bytesToHex(execResult.returnValue);
    if (execResult.exceptionError)
      throw Object.assign(new Error(`execution ${execResult.exceptionError.error}`), { data: reply });
    return reply;
  } finally {
    await vm.stateManager.revert();
  }
}

/** To within a few percent, as real nodes do. */
async function estimate(call) {
  await attempt(call, BLOCK_GAS);
  let [low, high] = [10_000, Number(BLOCK_GAS)];
  while (high > 1.03 * low) {
    const middle = Math.round(Math.sqrt(low * high));
    await attempt(call, middle).then(
      () => (high = middle),
      () => (low = middle),
    );
  }
  return hex(high);
}

async function mine(raw) {
  const tx = createTxFromRLP(hexToBytes(raw), { common });
  const [hash, sender, time] = [bytesToHex(tx.hash()), tx.getSenderAddress().toString(), now()];
  if (receipts.has(hash)) throw new Error("already known");
  if (tx.nonce < (await account(sender)).nonce) throw new Error("nonce too low");
  const result = await run(tx);
  const place = {
    blockNumber: hex(headers.length),
    blockHash: hashOf(headers.length),
    transactionHash: hash,
  };
  const logs = result.receipt.logs.map(([address, topics, data], n) => ({
    ...place,
    address: bytesToHex(address),
    topics: topics.map(bytesToHex),
    data: bytesToHex(data),
    logIndex: hex(n),
  }));
  receipts.set(hash, {
    ...place,
    logs,
    status: hex(result.receipt.status),
    gasUsed: hex(result.totalGasSpent),
    contractAddress: result.createdAddress?.toString(),
  });
  transactions.set(hash, {
    hash,
    from: sender,
    to: tx.to?.toString(),
    nonce: hex(tx.nonce),
    input: bytesToHex(tx.data),
  });
  seal(time, [hash], bytesToHex(result.bloom.bitvector));
  return hash;
}

function header(found, full) {
  return found
    ? { ...found, transactions: found.transactions.map((hash) => (full ? transactions.get(hash) : hash)) }
    : null;
}

const methods = {
  fund: (address) =>
    vm.stateManager.putAccount(createAddressFromString(address), createAccount({ balance: 10n ** 20n })),
  eth_chainId: () => hex(CHAIN_ID),
  eth_blockNumber: () => hex(headers.length - 1),
  eth_maxPriorityFeePerGas: () => "0x1",
  eth_getBlockByNumber: (tag, full) => header(headers.at(tag === "latest" ? -1 : Number(tag)), full),
  eth_getBlockByHash: (hash, full) => header(headers[Number(hash) - 1], full),
  eth_getTransactionCount: async (address) => hex((await account(address))?.nonce ?? 0),
  eth_getBalance: async (address) => hex((await account(address))?.balance ?? 0),
  eth_getCode: async (address) => bytesToHex(await vm.stateManager.getCode(createAddressFromString(address))),
  eth_getTransactionReceipt: (hash) => receipts.get(hash),
  eth_getTransactionByHash: (hash) => transactions.get(hash),
  eth_call: (call) => attempt(call, BLOCK_GAS),
  eth_estimateGas: estimate,
  eth_sendRawTransaction: mine,
  eth_getLogs: ({ address, blockHash, fromBlock, toBlock }) =>
    [...receipts.values()]
      .filter((it) =>
        blockHash
          ? it.blockHash === blockHash
          : Number(fromBlock) <= Number(it.blockNumber) && Number(it.blockNumber) <= Number(toBlock),
      )
      .flatMap(({ logs }) => logs.filter((log) => address.includes(log.address))),
};

/** The machine takes one thing at a time. */
let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work));

seal(now());
setInterval(() => inTurn(() => seal(now())), 1000);
const server = createServer(async (request, response) => {
  const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()));
  inTurn(async () => {
    try {
      response.end(JSON.stringify({ id, result: (await methods[method](...params)) ?? null }));
    } catch ({ message, data }) {
      response.end(JSON.stringify({ id, error: { code: -32000, message, data } }));
    }
  });
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
