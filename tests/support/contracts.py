"""Contracts that are not part of the product, on a sandbox."""

from tests.support.vyper import compiled

ANSWER, REVERT, BURN, WRITE, FLOOD, DAWDLE = range(6)


class Deployed:
    def __init__(self, account, path, **args):
        self.account, self.artifact = account, compiled(path)
        self.address = account.deploy(self.artifact.creation(args)).created

    def send(self, function, by=None, **args):
        return (by or self.account)._sender.send(self.address, self.artifact.encode(function, args))

    def read(self, function, **args):
        call = {"to": self.address, "data": "0x" + self.artifact.encode(function, args).hex()}
        return self.artifact.decode(function, self.account.connection.rpc.request("eth_call", call, "latest"))


def shifty(account, manner=ANSWER, reply=b"", author=None):
    contract = Deployed(account, "tests/support/Shifty.vy")
    contract.send("teach", author=author or account.player, manner=manner, reply=reply)
    return contract
