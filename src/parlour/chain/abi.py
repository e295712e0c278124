"""A compiled contract: its calls, replies and logs, with every value by name."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import Any

from eth_abi.abi import decode, encode
from eth_abi.exceptions import DecodingError, EncodingError

from parlour.core.errors import Refusal, Unavailable
from parlour.core.types import Json, checksum, keccak

_REFUSED = "0x" + keccak(b"Refused(uint256)")[:4].hex()
_WORDS: dict[str, tuple[int, Callable[[str], Any]]] = {
    "uint256": (64, lambda digits: int(digits, 16)),
    "uint256[2]": (128, lambda digits: (int(digits[:64], 16), int(digits[64:], 16))),
    "address": (64, checksum),
}
"""Most logs hold nothing else. A start reads every log, and `bench.decoders` shows what eth-abi would add."""


class NoArtifact(Unavailable):
    pass


class Artifact:
    def __init__(self, compiled: Json) -> None:
        self.abi: list[Json] = compiled["abi"]
        self.bytecode = bytes.fromhex(compiled["bytecode"][2:])
        self.runtime = bytes.fromhex(compiled["bytecode_runtime"][2:])
        self._functions: dict[str, list[Json]] = defaultdict(list)
        for entry in self.abi:
            if entry["type"] == "function":
                self._functions[entry["name"]].append(entry)
        self._events = {"0x" + _signature(e).hex(): e for e in self.abi if e["type"] == "event"}
        self.constructor: list[Json] = next((e["inputs"] for e in self.abi if e["type"] == "constructor"), [])

    def creation(self, args: Json) -> bytes:
        for parameter in self.constructor:
            if parameter["name"] not in args:
                raise Unavailable(f"A constructor takes {', '.join(args)}, and not {parameter['name']}.")
        return self.bytecode + _encode(self.constructor, args)

    def bare_creation(self) -> bytes:
        """Creation code that runs no constructor, and only stores the runtime code, which starts at its byte 10."""
        return bytes.fromhex(f"61{len(self.runtime):04x}80600a5f395ff3") + self.runtime

    def encode(self, function: str, args: Json) -> bytes:
        entry = self._function(function, args)
        return _signature(entry)[:4] + _encode(entry["inputs"], args)

    def by_selector(self) -> dict[bytes, Json]:
        return {_signature(form)[:4]: form for forms in self._functions.values() for form in forms}

    def decode(self, function: str, reply: str) -> Any:
        values = _decode(self._functions[function][0]["outputs"], reply)
        return values[0] if len(values) == 1 else values

    def decode_call(self, data: bytes) -> tuple[str, Json] | None:
        """A call's function and arguments, or `None` for what is no call to this contract."""
        entry = self.by_selector().get(data[:4])
        if entry is None:
            return None
        try:
            values = _decode(entry["inputs"], "0x" + data[4:].hex())
        except (DecodingError, OverflowError):
            return None
        return entry["name"], {
            each["name"]: value for each, value in zip(entry["inputs"], values, strict=True)
        }

    def decode_log(self, log: Json) -> tuple[str, Json] | None:
        """A log's event and arguments, or `None` if the contract's ABI does not have it."""
        entry = self._events.get(log["topics"][0])
        if entry is None:
            return None
        topics = [parameter for parameter in entry["inputs"] if parameter["indexed"]]
        data = [parameter for parameter in entry["inputs"] if not parameter["indexed"]]
        values = _decode_quickly(topics, "0x" + "".join(topic[2:] for topic in log["topics"][1:]))
        values += _decode_quickly(data, log["data"])
        return entry["name"], {
            parameter["name"]: value for parameter, value in zip(topics + data, values, strict=True)
        }

    def _function(self, name: str, args: Json) -> Json:
        """The longest form of a function that `args` can fill. One with default arguments has several."""
        forms = [
            form for form in self._functions[name] if all(each["name"] in args for each in form["inputs"])
        ]
        if not forms:
            raise Unavailable(
                f"The contract has no function {name} that takes {', '.join(args) or 'nothing'}."
            )
        return max(forms, key=lambda form: len(form["inputs"]))


@cache
def artifact(name: str, package: str = "parlour") -> Artifact:
    """A contract as the build compiled it. Two packages may each have one of the same name."""
    for path in _find(package, "_built", name):
        return Artifact(json.loads(path.read_text()))
    raise NoArtifact(f"{package} has no compiled contract called {name}.")


@cache
def released_artifacts(name: str, package: str = "parlour") -> dict[int, Artifact]:
    """The code of each earlier edition, which a package keeps as `editions/NUMBER/Name.json`."""
    return {
        int(path.parent.name): Artifact(json.loads(path.read_text()))
        for path in _find(package, "editions/*", name)
    }


def _find(package: str, folder: str, name: str) -> list[Path]:
    if name == "Token" and package == "parlour":
        name = "PlayToken"  # Any token answers the ERC-20 part of its interface.
    return sorted(Path(str(files(package))).rglob(f"{folder}/{name}.json"))


def refusal(revert_data: Any, package: str = "parlour") -> Refusal:
    if isinstance(revert_data, str) and revert_data.startswith(_REFUSED) and len(revert_data) == 74:
        return Refusal.with_code(int(revert_data[10:], 16), package)
    return Refusal.with_code(0)


def _type(parameter: Json) -> str:
    kind: str = parameter["type"]
    if not kind.startswith("tuple"):
        return kind
    return f"({','.join(map(_type, parameter['components']))}){kind.removeprefix('tuple')}"


def _signature(entry: Json) -> bytes:
    return keccak(f"{entry['name']}({','.join(map(_type, entry['inputs']))})".encode())


def _encode(parameters: Sequence[Json], args: Json) -> bytes:
    try:
        return encode([_type(each) for each in parameters], _in_order(parameters, args))
    except EncodingError:
        raise Refusal("A number there is negative, or too large for the contract to take.") from None


def _in_order(parameters: Sequence[Json], args: Json) -> list[Any]:
    return [_positional(each, args[each["name"]]) for each in parameters]


def _positional(parameter: Json, value: Any) -> Any:
    if parameter["type"] == "tuple":
        return _in_order(parameter["components"], value)
    if parameter["type"] == "tuple[]":
        return [_in_order(parameter["components"], item) for item in value]
    return value


def _decode_quickly(parameters: Sequence[Json], data: str) -> tuple[Any, ...]:
    plain = [_WORDS[each["type"]] for each in parameters if each["type"] in _WORDS]
    edges = list(accumulate((length for length, _ in plain), initial=len("0x")))
    if len(plain) == len(parameters) and edges[-1] == len(data):
        return tuple(read(data[edges[n] : edges[n + 1]]) for n, (_, read) in enumerate(plain))
    return _decode(parameters, data)


def _decode(parameters: Sequence[Json], data: str) -> tuple[Any, ...]:
    values = decode([_type(each) for each in parameters], bytes.fromhex(data[2:]))
    return tuple(_named(each, each["type"], value) for each, value in zip(parameters, values, strict=True))


def _named(parameter: Json, kind: str, value: Any) -> Any:
    if kind.endswith("]"):
        return tuple(_named(parameter, kind.rpartition("[")[0], item) for item in value)
    if kind == "tuple":
        pairs = zip(parameter["components"], value, strict=True)
        return {part["name"]: _named(part, part["type"], item) for part, item in pairs}
    return checksum(value) if kind == "address" else value
