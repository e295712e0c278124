# pragma version ==0.4.3
"""
@title What a proof is written with
@dev halmos tries every input. It passes over a path that reverts, unless it reverts as Solidity's `assert` does.
"""


@internal
@pure
def assume(condition: bool):
    assert condition


@internal
@pure
def claim(condition: bool):
    if not condition:
        raw_revert(abi_encode(convert(1, uint256), method_id=method_id("Panic(uint256)")))


@internal
def set_the_clock(time: uint64):
    cheats: address = 0x7109709ECfa91a80626fF3989D68f67F5b1DD12D
    raw_call(cheats, abi_encode(time, method_id=method_id("warp(uint256)")))
