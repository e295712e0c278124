# /// script
# dependencies = ["halmos==0.3.3"]
# ///
"""Has halmos prove the named functions of a compiled contract, and prints the verdicts as JSON.

halmos's own command needs a Solidity project, and it pins libraries that Parlour needs newer, so it runs apart.
"""

import json
import sys
from pathlib import Path

from halmos.__main__ import load_config, run_contract
from halmos.calldata import get_abi
from halmos.solve import ContractContext

OPTIONS = "--storage-layout generic --loop 6 --no-status --solver-timeout-assertion 120s --solver-threads 1"
VERDICTS = {0: "proved", 1: "counterexample"}

compiled = json.loads(Path(sys.argv[1]).read_text())
selectors = {name: selector[2:].zfill(8) for name, selector in compiled["method_identifiers"].items()}
context = ContractContext(
    args=load_config(OPTIONS.split()),
    name="Proof",
    funsigs=[name for name in selectors if name.partition("(")[0] in sys.argv[2:]],
    creation_hexcode=compiled["bytecode"],
    deployed_hexcode=compiled["bytecode_runtime"],
    abi=get_abi(compiled),
    method_identifiers=selectors,
    contract_json=compiled,
    libs={},
    build_out_map={},
)
verdicts = {
    result.name.partition("(")[0]: "cut short"
    if result.num_bounded_loops
    else VERDICTS.get(result.exitcode, "undecided")
    for result in run_contract(context)
}
print(json.dumps(verdicts))
