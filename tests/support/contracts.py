"""Contracts that are not part of the product, on a sandbox."""

from parlour.scenarios import playground
from tests.support.vyper import compiled

ANSWER, REVERT, BURN, WRITE, FLOOD, DAWDLE = range(6)


class Deployed(playground.Deployed):
    def __init__(self, account, path, **args):
        super().__init__(account, compiled(path), account.deploy(compiled(path).creation(args)).created)


def shifty(account, manner=ANSWER, reply=b"", author=None):
    contract = Deployed(account, "tests/support/Shifty.vy")
    contract.send("teach", author=author or account.player, manner=manner, reply=reply)
    return contract
