"""Prints, a line each, all that a program could have come to rely on in whichever Parlour it imports."""

import importlib
import inspect
import json
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import httpx
import typer

import parlour
from parlour.cli.main import build
from parlour.core.errors import Refusal
from parlour.games import catalogue

GAMES = ("pots", "tanks", "tictactoe")
MODULES = ["parlour", "parlour.bots", *(f"parlour.games.{game}" for game in GAMES)]


def contracts():
    for path in Path(parlour.__file__).parent.rglob("_built/**/[A-Z]*.json"):
        for entry in json.loads(path.read_text())["abi"]:
            if entry["type"] == "constructor":  # Each edition is told where its ids start.
                entry["inputs"] = [each for each in entry["inputs"] if each["name"] != "first_id"]
            yield f"{path.stem} {json.dumps(entry, sort_keys=True)}"
    catalogue()
    for code in Refusal.sentences():
        yield f"refusal {code} {type(Refusal.with_code(code)).__name__}"


def commands(command, name):
    yield name
    for place, parameter in enumerate(each for each in command.params if each.param_type_name == "argument"):
        yield f"{name} argument {place} {parameter.name}"
    for parameter in (each for each in command.params if each.param_type_name == "option"):
        for spelling in (*parameter.opts, *parameter.secondary_opts):
            yield f"{name} {spelling} {parameter.envvar}"
    yield f"{name} requires {sorted(each.name for each in command.params if each.required)}"
    for word, inner in getattr(command, "commands", {}).items():
        if word in GAMES:
            inner = typer.main.get_command(build(word)).commands[word]
        yield from commands(inner, f"{name} {word}")


def signature(name, function):
    parameters = list(inspect.signature(function).parameters.values())
    for place, parameter in enumerate(parameters):
        where = "by name" if parameter.kind is parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name}({where}: {parameter.name}{default.partition(' at 0x')[0]})"


def members(name, value):
    yield name
    if inspect.isfunction(value):
        yield from signature(name, value)
        return
    kind = value if inspect.isclass(value) else type(value)
    if not kind.__module__.startswith("parlour") or issubclass(kind, Exception):
        return
    attributes = [*dir(value), *(each.name for each in (fields(kind) if is_dataclass(kind) else ()))]
    for attribute in (each for each in attributes if not each.startswith("_")):
        yield f"{name}.{attribute}"
        if inspect.isclass(value) and callable(method := getattr(kind, attribute, None)):
            yield from signature(f"{name}.{attribute}", method)
    # Only rules make rooms.
    if inspect.isclass(value) and not name.endswith((".Table", ".Battle", ".Match")):
        yield from signature(name, value)


def python_names(url):
    for name in MODULES:
        module = importlib.import_module(name)
        for attribute in module.__all__:
            yield from members(f"{name}.{attribute}", getattr(module, attribute))
    for game in GAMES:
        yield from members(
            f"parlour.envs.{game}_v0.env", importlib.import_module(f"parlour.envs.{game}_v0").env
        )
    account = parlour.connect(url, name="ann")
    yield from members("account", account)
    yield from (line for line in members("Account", type(account)) if line.startswith("Account."))


def keys(name, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{name}.{key}"
            yield from keys(f"{name}.{key}", item)
    if isinstance(value, list):
        for item in value:
            yield from keys(f"{name}[]", item)


def routes(url):
    with httpx.Client(base_url=url) as http:
        for path, methods in http.get("/openapi.json").json()["paths"].items():
            for method, route in methods.items():
                yield f"{method} {path}"
                for parameter in route.get("parameters", ()):
                    yield f"{method} {path} {parameter['name']} required={parameter['required']}"
        ann = parlour.connect(url, name="ann").player
        read = ["health", "arcade"]
        for game in GAMES:
            read += [game, f"{game}/1", f"{game}/1/replay?step=2", f"{game}/1/advice?player={ann}"]
            yield from keys(
                f"{game}/settings", http.post(f"/api/{game}/settings", json={"creator": ann}).json()
            )
        for path in read:
            yield from keys(path, http.get(f"/api/{path}").json())


if __name__ == "__main__":
    url = sys.argv[1]
    top = typer.main.get_command(build())
    print(*contracts(), *commands(top, "parlour"), *python_names(url), *routes(url), sep="\n")
