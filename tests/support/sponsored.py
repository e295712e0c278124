"""An arcade that pays for its players' moves, on a chain that others run."""

from tests.support.arcades import Launched


def launch(outside, data, keeper, *flags, budget="0.5", port=0):
    flags = ("--rpc", outside.url, "--deployment", outside.file, "--relay", outside.relay, *flags)
    return Launched(data, *flags, "--sponsor", budget, key=keeper, port=port)


def coin_of(outside, address):
    return int(outside.node.request("eth_getBalance", address, "latest"), 16)


def never_used_a_coin(outside, address):
    return (
        coin_of(outside, address)
        == int(outside.node.request("eth_getTransactionCount", address, "latest"), 16)
        == 0
    )
