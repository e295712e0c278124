"""Loaded by Schemathesis. It makes valid requests true ones as well, so that they reach the code behind the checks.

A record is signed, an action gets a verb of its game, a desk's act gets a subject, and a call to /rpc gets a method.
"""

import os
from itertools import count
from pathlib import Path
from random import Random

import schemathesis

from parlour.chain.keys import Key
from parlour.core.fields import hints, key
from parlour.core.records import Record
from parlour.games import catalogue

PLAYER = Key.parse(os.environ["FUZZED_KEY"])
DEPLOYMENT = os.environ["FUZZED_DEPLOYMENT"]
KINDS = {
    "arcade": "name keys preferences sealed-key push".split(),
    "pots/1": "say whisper read title rematch bots".split(),
    "tanks/1": ["guests", "bots"],
    "tictactoe/1": ["openings", "bots"],
}
SUBJECTS = {
    "rename": PLAYER.address,
    "restore-name": PLAYER.address,
    "unmute": PLAYER.address,
    "show-messages": PLAYER.address,
    "show-room": "pots/1",
    "notice": "",
}
METHODS = "eth_chainId eth_call eth_getLogs eth_sendRawTransaction eth_feeHistory eth_newFilter".split()
VALUES = [0, 1, 2, 100, -1, 2**256, "1", "", PLAYER.address, [0, 0], [[0, 1]], {}, None, True]
random, serials = Random(1), count(2**52)


def an_action(path, generated):
    kind = random.choice(catalogue()[path.split("/")[2]].rules.actions)
    values = [*VALUES, *generated.values()]
    return {"do": kind.verb()} | {
        key(name): random.choice(values) for name in hints(kind) if random.random() < 0.7
    }


def signed(topic, kind, body):
    record = Record(topic, kind, PLAYER.address, next(serials), body.encode(errors="replace").decode())
    return vars(record) | {"signature": PLAYER.sign_text(record.signed_text(DEPLOYMENT))}


@schemathesis.hook
def before_call(context, case, **kwargs):
    if case.method != "POST" or not case.meta.generation.mode.is_positive:
        return
    if case.path == "/api/records":
        topic = random.choice(list(KINDS))
        case.body = signed(topic, random.choice(KINDS[topic]), case.body["body"])
    elif case.path == "/api/visits":
        case.body = signed("arcade", "visit", case.body["body"])
    elif case.path == "/api/desk/acts" and random.random() < 0.7:
        act = random.choice(list(SUBJECTS))
        case.body = case.body | {"act": act, "subject": SUBJECTS[act]}
    elif case.path.endswith("/plan"):
        case.body = {"player": PLAYER.address, "action": an_action(case.path, case.body["action"])}
    elif case.path.endswith("/preview"):
        case.body = {
            "player": PLAYER.address,
            "actions": [an_action(case.path, each) for each in case.body["actions"]],
        }
    elif case.path == "/rpc":
        case.body = {"jsonrpc": "2.0", "id": 1, "method": random.choice(METHODS), "params": [case.body]}


@schemathesis.hook
def after_call(context, case, response):
    with Path("answers.txt").open("a") as answers:
        print(case.operation.label, response.status_code, file=answers)
