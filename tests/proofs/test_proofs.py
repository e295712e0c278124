"""What halmos proves for every input. docs/contracts.md says what that covers."""

import json
import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import eth_abi
import pytest
from vyper.cli.vyper_compile import compile_files

from tests.proofs import words
from tests.support.vyper import ROOT, compiled

pytestmark = pytest.mark.timeout(1500)  # One pot's proof takes minutes on a slow machine.
HERE = Path(__file__).parent


def verdicts(source, folder, arguments=b"", checks=None):
    formats = ["abi", "bytecode", "bytecode_runtime", "method_identifiers"]
    (built,) = compile_files(
        [str(source)], formats, paths=[str(ROOT), str(ROOT / "src"), str(folder)]
    ).values()
    built["bytecode"] += arguments.hex()
    (artifact := folder / "proof.json").write_text(json.dumps(built))
    command = ["uv", "run", "--exclude-newer", "2026-12-25", "--script", HERE / "halmos_runner.py", artifact]
    output = output_of([*command, *(checks or all_proved(source))])
    print(output)
    return json.loads(output.splitlines()[-1])


def output_of(command):
    """Runs a command. If the test times out, whatever the command has started is ended too."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as running:
        try:
            output, _ = running.communicate()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)
    assert running.returncode == 0
    return output


def all_proved(source):
    return dict.fromkeys(re.findall(r"def (check_\w+)", source.read_text()), "proved")


@pytest.mark.parametrize("store", words.STORES, ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def test_each_packed_word_reads_back_as_it_was_saved(store, tmp_path):
    (source := tmp_path / "Words.vy").write_text(words.round_trips(store))
    assert verdicts(source, tmp_path) == all_proved(source) != {}


def test_a_save_that_lets_a_field_be_one_bit_too_wide_is_caught(tmp_path):
    store = ROOT / "src/parlour/contracts/crowd_store.vy"
    (tmp_path / "lax.vy").write_text(store.read_text().replace("it.stake >> 41", "it.stake >> 42"))
    (source := tmp_path / "Words.vy").write_text(
        words.round_trips(store).replace("parlour.contracts.crowd_store", "lax")
    )
    assert verdicts(source, tmp_path) == {
        "check_Charter": "counterexample",
        "check_Contest": "proved",
        "check_Bid": "proved",
    }


@pytest.mark.parametrize("name", ["Deaths", "Vitals", pytest.param("Allowance", marks=pytest.mark.thorough)])
def test_a_bound_holds_at_every_step(name, tmp_path):
    assert verdicts(HERE / f"{name}.vy", tmp_path) == all_proved(HERE / f"{name}.vy")


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "stand_in"), [("TreatyBooks", "Tanks"), ("CrowdBooks", None)])
def test_the_books_follow_the_chips(name, stand_in, tmp_path):
    arguments = b""
    if stand_in:
        arguments = eth_abi.encode(["bytes"], [compiled(f"tests/proofs/{stand_in}.vy").bytecode])
    assert verdicts(HERE / f"{name}.vy", tmp_path, arguments) == all_proved(HERE / f"{name}.vy")


@pytest.mark.parametrize(
    ("functions", "pot"),
    [
        ("create fund seal begin collect stop", 0),
        *(pytest.param("allocate", pot, marks=pytest.mark.thorough) for pot in range(1, 6)),
    ],
)
def test_a_table_s_books_follow_its_chips(functions, pot, tmp_path):
    arguments = eth_abi.encode(["bytes", "uint256"], [compiled("tests/proofs/Token.vy").bytecode, pot])
    proved = {f"check_{function}": "proved" for function in functions.split()}
    assert verdicts(HERE / "Solvency.vy", tmp_path, arguments, proved) == proved
