import re

from parlour.chain.abi import artifact
from parlour.core.errors import Refusal
from parlour.games import catalogue
from tests.support.vyper import ROOT

SOURCES = sorted((ROOT / "src").rglob("*.vy"))


def codes_in(sources):
    text = "".join(path.read_text() for path in sources)
    refused = {
        name for call in re.findall(r"because\((.*)\)", text) for name in re.findall(r"[A-Z][A-Z_]+", call)
    }
    constants = re.findall(r"^([A-Z_]+): constant\(uint256\) = (\d+)$", text, re.M)
    return {int(code): name.title().replace("_", "") for name, code in constants if name in refused}


def test_each_refusal_has_the_same_code_and_name_in_vyper_and_python():
    in_python = {}
    for game in catalogue().values():
        package = game.contract.package
        if package.startswith("parlour."):
            codes = Refusal.sentences(package)
            in_python |= {code: type(Refusal.with_code(code, package)).__name__ for code in codes}
    assert codes_in(SOURCES) == in_python


def test_each_contract_fits_on_any_chain():
    for path in SOURCES:
        if path.stem[0].isupper():
            # Immutables follow the code.
            assert len(artifact(path.stem).runtime) + 32 * 8 <= 24_576, path.stem
            assert len(artifact(path.stem).bytecode) <= 49_152


def test_no_contract_uses_what_can_be_rigged():
    for path in SOURCES:
        assert not re.search(r"is_delegate_call|prevrandao|blockhash|prevhash|selfdestruct", path.read_text())
