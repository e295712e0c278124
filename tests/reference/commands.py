"""docs/commands.md, which lists every command with its options."""

import typer

from parlour import games
from parlour.cli.main import build
from tests.reference.markdown import table

HEAD = """# Commands

Put `uv run parlour` before each of these. The options of a game's `create` are its settings. Commands that play also take
[the options that say where and as whom](playing.md#commands), and most take `--json`. `python -m tests.reference` writes this page from the code."""
SHARED = {"--url", "--as", "--rpc", "--deployment", "--keystore", "--own-gas", "--json"}


def every_command():
    """By the words that call it."""

    def walk(command, words):
        if not hasattr(command, "commands"):
            yield words, command
        for word, inner in getattr(command, "commands", {}).items():
            yield from walk(inner, (*words, word))

    found = {}
    for wanted in games.installed():
        found |= walk(typer.main.get_command(build(wanted)), ())
    return found


def page():
    commands, parts = every_command(), [HEAD]
    for first in dict.fromkeys(words[0] for words in commands):
        rows = [row for words, each in commands.items() if words[0] == first for row in rows_of(words, each)]
        parts += [f"## {first}", table(["Command", "Argument or option", "Does"], rows)]
    return "\n\n".join(parts) + "\n"


def rows_of(words, command):
    assert command.help, f"{words} needs a sentence"
    yield f"`{' '.join(words)}`", "", command.help.partition("\n\n")[0]
    is_a_player = any("--as" in each.opts for each in command.params)
    for each in command.params:
        name = each.opts[0]
        if name != "--json" and not (is_a_player and name in SHARED):
            assert each.help, f"{name} of {words} needs a sentence"
            yield "", f"`{name if name.startswith('-') else each.metavar or name.upper()}`", each.help
