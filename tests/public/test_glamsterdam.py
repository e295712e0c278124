import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import parlour
from parlour.chain.deployment import Deployment
from parlour.chain.keys import Key
from parlour.chain.rpc import HttpRpc
from parlour.chain.sending import sender
from parlour.cli.deploying import Deployer
from parlour.games import pots, tanks, tictactoe
from tests.support.arcades import run
from tests.support.matches import LAYOUT, X_WINS
from tests.support.outside import Outside
from tests.support.vyper import NODE, ROOT

pytestmark = pytest.mark.thorough


class Amsterdam(Outside):
    def _start_the_node(self, hardfork):
        self._process = subprocess.Popen([NODE, ROOT / "web/tools/amsterdam.js"], stdout=subprocess.PIPE)
        self.port = int(self._process.stdout.readline())
        self.node = HttpRpc(f"http://127.0.0.1:{self.port}")

    def funded(self):
        key = Key.generate()
        self.node.request("fund", key.address)
        return key


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    with Amsterdam(tmp_path_factory.mktemp("amsterdam"), "amsterdam") as chain:
        chain.faults, chain.cap = 0, 200
        yield chain


def test_a_deployment_is_made_at_its_true_cost_and_a_game_of_each_kind_is_played(chain):
    done = run(*chain.deploy_flags(), "--yes", PARLOUR_KEY=chain.funded().secret.hex())
    assert done.returncode == 0, done.stderr
    deployment = Deployment.read(chain.file)
    hashes = [hash for holder in (deployment, *deployment.editions) for hash in holder.transactions.values()]
    spent = [
        int(chain.node.request("eth_getTransactionReceipt", hash)["gasUsed"], 16) for hash in set(hashes)
    ]
    shown = int(re.search(r"about ([\d,]+) gas", done.stdout)[1].replace(",", ""))
    print(shown, spent)
    assert max(spent) > 2**24 and 0.95 < shown / sum(spent) < 1.1
    assert run("verify", "--rpc", chain.url, "--deployment", chain.file).returncode == 0

    def players(many):
        return [
            parlour.connect(key=chain.funded().secret.hex(), rpc=chain.url, deployment=chain.file)
            for _ in range(many)
        ]

    def a_round():
        (ann,) = players(1)
        table = pots.Pots.create(ann, pots.Settings(duration=30, extend=0))
        table.allocate(5, 100)
        chain.until(table.room().end)
        table.claim()
        return table.room().ledger.net[ann.player] > 0

    def a_battle():
        ann, bob = players(2)
        game = tanks.Tanks.create(ann, tanks.Settings(seats=2, size=2, points=3, entry_fee=5))
        game.join()
        (other := tanks.Tanks(bob, game.id)).join()
        chain.until(other.room().closes + 3)
        game.act(tanks.Start())
        game.shoot(bob.player, 3)
        game.claim()
        return ann.chips() == 10_002

    def a_match():
        ann, bob, cy = players(3)
        match = tictactoe.TicTacToe.create(cy, tictactoe.Settings((Key.generate().address,)))
        sides = [tictactoe.TicTacToe(who, match.id) for who in (ann, bob)]
        for side in sides:
            side.join()
        for n, cell in enumerate(X_WINS):
            sides[n % 2].play(*cell)
        match.propose(LAYOUT)
        assert cy.player in match.room().contest().proposals
        sides[1].resign()
        return match.room().winner == "X"

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda play: play(), (a_round, a_battle, a_match))) == [True] * 3


def test_a_creation_that_failed_is_never_recorded(chain, tmp_path, monkeypatch):
    key, file = chain.funded(), tmp_path / "deployment.json"
    deployer = Deployer(chain.url, key, file)
    monkeypatch.setattr(sender.Sender, "_with_a_margin", lambda self, estimate: estimate // 2)
    with pytest.raises(parlour.Refusal):
        deployer.carry_out(deployer.new_plan(None, None, None, 1, chain.relay))
    resumed = run(*chain.deploy_flags(file), "--yes", PARLOUR_KEY=key.secret.hex())
    assert (
        "The creation of Token failed" in resumed.stderr
        and " is at " not in resumed.stdout
        and not file.exists()
    )
