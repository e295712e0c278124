"""The contracts' statements, and the instructions that each was compiled to."""

from pathlib import Path
from typing import NamedTuple

from vyper import ast
from vyper.cli.vyper_compile import get_search_paths
from vyper.compiler import CompilerData
from vyper.compiler.input_bundle import FilesystemInputBundle
from vyper.evm.opcodes import get_opcodes
from vyper.ir.compile_ir import assembly_to_evm

from tests.support.vyper import ROOT

SOURCES = ROOT / "src"
_NAMES = {opcode[0]: name for name, opcode in get_opcodes().items()} | {0x20: "KECCAK256"}
_STATEMENT = (ast.Stmt, ast.FunctionDef)


class Code(NamedTuple):
    contract: str
    middle: str
    """Some of its bytes, in hex."""
    instructions: set[tuple[int, str]]
    lines: dict[int, str]
    """By instruction, its statement's `path:line`."""


def statements(mapped):
    """The `path:line` of each statement in a function, and the marks of a trace that show that it ran.

    The compiler merges some statements into a neighbour, and turns a lone `return` into its `if`'s jump.
    """
    for path in sorted(SOURCES.rglob("*.vy")):

        def name(node, path=path):
            return f"{path.relative_to(SOURCES)}:{node.lineno}"

        for function in ast.parse_to_ast(path.read_text()).get_children(ast.FunctionDef):
            for parent in (function, *function.get_descendants((ast.If, ast.For))):
                for block in (parent.body, getattr(parent, "orelse", [])):
                    lines = [name(node) for node in block]
                    for n, line in enumerate(lines):
                        nearest = [each for each in (*lines[n:], *lines[::-1]) if each in mapped][:1]
                        both_ways = [f"{name(parent)} {way}" for way in ("jumps", "goes on")]
                        yield line, nearest or ([name(parent)] if parent is function else both_ways)


def compiled_codes(source):
    """The constructor's code and the deployed code."""
    bundle = FilesystemInputBundle(get_search_paths([str(SOURCES)]))
    data = CompilerData(bundle.load_file(source), bundle)
    for assembly in (data.assembly, data.assembly_runtime):
        code, source_map = assembly_to_evm(assembly)
        lines = {pc: line for pc, node in source_map["pc_raw_ast_map"].items() if (line := _line_of(node))}
        yield Code(
            source.stem,
            code[len(code) // 2 :][:64].hex(),
            {(pc, _NAMES.get(byte)) for pc, byte in enumerate(code)},
            lines,
        )


def _line_of(node):
    statement = node
    while statement and not (isinstance(statement, _STATEMENT) and statement.lineno > 1):
        statement = statement.parent  # A loop's variable is parsed as a statement, with no line of its own.
    path = Path(node.module_node.resolved_path)
    if statement and path.is_relative_to(SOURCES):
        return f"{path.relative_to(SOURCES)}:{statement.lineno}"
    return None
