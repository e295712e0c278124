"""Signed moves on a sandbox."""

from random import Random

from parlour.chain import forwarder
from parlour.chain.keys import Key
from parlour.chain.sending.sender import Sender
from parlour.chain.signed_moves import call_to_play_batch, fates_in
from parlour.scenarios.sandbox import Sandbox


class Relay:
    """A sponsor that takes about half of the moves, and sends each at once by either of the forwarder's functions."""

    def __init__(self, sandbox):
        deployment = sandbox.connection.deployment
        self.sender = Sender(sandbox.node, deployment.chain_id, Key(b"r" * 32), deployment.policy)
        self._addresses, self._random = frozenset(deployment.addresses), Random(1)

    @property
    def contracts(self):
        return self._addresses if self._random.random() < 0.5 else frozenset()

    def offer(self, move, since):
        is_in_a_batch = move.fits_a_batch and self._random.random() < 0.5
        data = call_to_play_batch([move]) if is_in_a_batch else move.call_to_play()
        return fates_in(self.sender.send(forwarder.ADDRESS, data), [move])[0]


def sandbox_with_a_relay(games):
    sandbox = Sandbox(games)
    sandbox.add_the_forwarder()
    sandbox.connection.sponsor = Relay(sandbox)
    return sandbox
