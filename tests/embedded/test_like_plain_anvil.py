"""The same transactions give the same receipts and reads on the embedded chain as on a plain anvil."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from random import Random

import pytest
import vyper

from parlour.chain import transactions
from parlour.chain.keys import Key
from parlour.embedded import state_server
from parlour.embedded.anvil import Anvil, Genesis
from parlour.embedded.node import Node

SOURCE = """
event Wrote:
    slot: indexed(uint256)
    before: uint256

words: public(HashMap[uint256, uint256])
seen: public(bytes32)

@external
def write(slot: uint256, word: uint256):
    assert word != 3
    log Wrote(slot=slot, before=self.words[slot])
    self.words[slot] = word
    self.seen = blockhash(block.number - 1 - slot % 2)
"""
GENESIS, KEY = Genesis(1234567, 1_800_000_000), Key(b"k" * 32)


def without_block_hashes(receipt):
    return receipt | {"blockHash": None, "logs": [log | {"blockHash": None} for log in receipt["logs"]]}


@pytest.mark.parametrize("between_blocks", ["nothing", "a restart", "anvil is killed"])
def test_receipts_and_reads_are_those_of_plain_anvil(tmp_path, between_blocks):
    built = vyper.compile_code(SOURCE, output_formats=["bytecode", "method_identifiers"])
    selectors, random = built["method_identifiers"], Random(1)

    def call(signature, *words):
        return int(selectors[signature], 16).to_bytes(4) + b"".join(word.to_bytes(32) for word in words)

    with ExitStack() as stack:
        plain = Anvil(GENESIS)
        stack.callback(plain.stop)
        node = stack.enter_context(closing(Node(GENESIS, tmp_path / "journal.sqlite")))
        contract = None
        for nonce in range(16):
            slot, word = random.randrange(3), random.choice([0, 0, 3, 7, 2**255])
            creates = nonce % 10 == 0
            transaction = transactions.sign(
                KEY,
                chain_id=GENESIS.chain_id,
                nonce=nonce,
                gas=500_000,
                to=None if creates else contract,
                data=bytes.fromhex(built["bytecode"][2:])
                if creates
                else call("write(uint256,uint256)", slot, word),
                fees=transactions.Fees(),
            )
            node.sequencer.submit(transaction).result()
            if between_blocks == "a restart":
                node.close()
                node = stack.enter_context(closing(Node(GENESIS, tmp_path / "journal.sqlite")))
            elif between_blocks == "anvil is killed":
                node.anvil.process.kill()
            (expected,) = plain.mine([transaction.raw], node.journal.head.time).receipts
            receipt = node.request("eth_getTransactionReceipt", transaction.hash)
            assert without_block_hashes(receipt) == without_block_hashes(expected)
            contract = receipt["contractAddress"] or contract
            assert node.request("eth_getCode", contract) == plain.rpc.request(
                "eth_getCode", contract, "latest"
            )
            for each in range(3):
                read = {"to": contract, "data": "0x" + call("words(uint256)", each).hex()}
                assert node.request("eth_call", read) == plain.rpc.request("eth_call", read, "latest")
            if receipt["logs"]:
                seen = node.request("eth_call", {"to": contract, "data": "0x" + call("seen()").hex()})
                assert seen == node.journal.header(nonce - slot % 2)["hash"]
                assert node.request("eth_getStorageAt", contract, "0x1") == seen


def test_the_state_server_keeps_reading_while_nobody_reads_its_replies(tmp_path):
    journal, requests = tmp_path / "journal.sqlite", 20_000
    Node(GENESIS, journal).close()
    with socket.create_server(("127.0.0.1", 0)) as listening:
        arguments = [state_server.__file__, listening.fileno(), journal.as_uri(), 0, GENESIS.chain_id]
        with (
            subprocess.Popen(
                [sys.executable, *map(str, arguments)], pass_fds=[listening.fileno()], stdin=subprocess.PIPE
            ),
            socket.create_connection(listening.getsockname(), timeout=20) as anvil,
        ):
            request = {"id": 1, "method": "eth_getBlockByNumber", "params": ["0x0", "0" * 1000]}
            anvil.sendall(json.dumps(request).encode() * requests)
            assert b'"number": "0x0"' in anvil.recv(2**16)
