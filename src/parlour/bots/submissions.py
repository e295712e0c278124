"""Students' submissions, from the ZIP or the folder that a learning platform gives.

Each is copied into a folder of its own, under its files' own names. That is all that its code is let see.
"""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path, PurePosixPath

from parlour.bots.loading import is_a_file
from parlour.core.errors import BadInput
from parlour.typed_files import text_of

MOST = 1000
MOST_BYTES = 500 * 2**20
MOST_FILES = 50_000
USUAL_NAMES = ("bot.py", "strategy.py", "main.py")

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:LATE_|late_)?(?P<id>\d+)_\d+_(?P<file>.+)")
_RESUBMITTED = re.compile(r"-\d+(?=\.[\w.]+$)")
"""Canvas turns a second `bot.py` into `bot-1.py`."""
_CODE = re.compile(r"(?P<stem>.+?)\.(py|py\.txt|ipynb|zip)", re.IGNORECASE)
_HAS_A_STRATEGY = re.compile(r"^(def strategy\b|strategy\s*[=:]|from .* import .*\bstrategy\b)", re.MULTILINE)
_IMPORTED = re.compile(r"^\s*(?:from\s+(\w+)|import\s+([\w, ]+))", re.MULTILINE)

Files = dict[PurePosixPath, bytes]


@dataclass
class Submission:
    student: str
    source: str
    """Where it was found, or a built-in strategy's name."""
    id: str = ""
    """The learning platform's, if its file names have one."""
    files: Files = field(default_factory=dict)
    strategy: str = ""
    """What is played: the path of the copy of its strategy's file, or a built-in strategy's name."""
    problem: str | None = None
    """Why it cannot be played."""


def gather(given: Sequence[str], into: Path) -> tuple[list[Submission], list[str]]:
    """The submissions among some files, folders, ZIPs and built-in strategies, and the files that are nobody's."""
    submissions: list[Submission] = []
    left_out: list[str] = []
    for each in dict.fromkeys(given):
        path = Path(each)
        if path.is_dir() or (path.suffix.lower() == ".zip" and path.exists()):
            files = _read_a_folder(path) if path.is_dir() else _unzipped(_read(path), each)
            found, others = _by_student(files, each)
            if not found:
                raise BadInput(f"{each} holds no .py file.")
            submissions += found
            left_out += others
        elif _CODE.fullmatch(path.name):
            submissions.append(_of_a_file(path))
        else:
            submissions.append(Submission(each, each, strategy=each))
    if len(submissions) > MOST:
        raise BadInput(f"A tournament takes up to {MOST:,} entrants, and these are {len(submissions):,}.")
    for number, submission in enumerate(submissions, 1):
        if not submission.strategy:
            _lay_out(submission, into / str(number))
    return submissions, left_out


def _of_a_file(path: Path) -> Submission:
    if not path.exists():
        raise BadInput(f"There is no file {path}.")
    beside = {PurePosixPath(each.name): _read(each) for each in path.parent.glob("*.py") if each.is_file()}
    own = {PurePosixPath(path.name): _read(path)}
    return Submission(_stem(path.name), str(path), files=_with_its_helpers(own, beside))


def _by_student(files: Files, origin: str) -> tuple[list[Submission], list[str]]:
    """Each folder is a student's, and so is each loose file of code. A platform's names say whose a file is."""
    tops = {path.parts[0] for path in files}
    is_one_wrapping_folder = len(tops) == 1 and all(len(path.parts) > 1 for path in files)
    if is_one_wrapping_folder and not _MOODLE.fullmatch(top := tops.pop()):
        return _by_student(
            {path.relative_to(top): content for path, content in files.items()}, f"{origin}/{top}"
        )

    found: dict[tuple[str, str], Submission] = {}
    loose: Files = {}
    for path, content in sorted(files.items()):
        top, *rest = path.parts
        if named := _MOODLE.fullmatch(top) or (None if rest else _CANVAS.fullmatch(top)):
            student, id, own_name = named["name"], named["id"], _RESUBMITTED.sub("", named["file"])
        elif rest:
            student, id, own_name = top, "", ""
        else:
            loose[path] = content
            continue
        submission = found.setdefault((student, id), Submission(student, f"{origin}/{top}", id))
        submission.files[PurePosixPath(own_name, *rest)] = content

    imported = {name for content in loose.values() for name in _imports_of(content)}
    alone, left_out = [], []
    for path, content in loose.items():
        if not _CODE.fullmatch(path.name):
            left_out.append(f"{origin}/{path}")
        elif path.name not in imported or _has_a_strategy(content):
            own = _with_its_helpers({path: content}, loose)
            alone.append(Submission(_stem(path.name), f"{origin}/{path}", files=own))
    return [*found.values(), *alone], left_out


def _with_its_helpers(own: Files, beside: Files) -> Files:
    """A file, and those beside it that it imports. Another's strategy is no helper."""
    files, unread = dict(own), list(own.values())
    while unread:
        for path in map(PurePosixPath, _imports_of(unread.pop())):
            if path in beside and path not in files and not _has_a_strategy(beside[path]):
                files[path] = beside[path]
                unread.append(beside[path])
    return files


def _lay_out(submission: Submission, folder: Path) -> None:
    """Writes a submission's files, and finds its strategy among them."""
    try:
        files = dict(_as_python(submission.files))
        chosen = _the_strategy_among(files)
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
    except (BadInput, OSError) as problem:
        submission.problem = str(problem)
        return
    submission.strategy = str(folder / chosen)
    if PurePosixPath(submission.source).name == submission.student and chosen in submission.files:
        submission.source += f"/{chosen}"


def _as_python(files: Files, *, unzips: bool = True) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The files, with each ZIP opened, and each notebook or `.py.txt` as a `.py` unless there is one of that name."""
    for path, content in files.items():
        name, as_code = path.name.lower(), path.with_name(f"{_stem(path.name)}.py")
        if name.endswith(".zip") and unzips:
            yield from _as_python(_unzipped(content, path.name), unzips=False)
        elif name.endswith(".ipynb") and as_code not in files:
            yield as_code, _code_of_a_notebook(content, path.name)
        elif name.endswith(".py.txt") and as_code not in files:
            yield as_code, content
        else:
            yield path, content


def _the_strategy_among(files: Files) -> PurePosixPath:
    code = [path for path in files if is_a_file(path.name)]
    if not code:
        raise BadInput(
            f"holds no Python, but only {', '.join(path.name for path in list(files)[:3]) or 'an empty ZIP'}"
        )
    imported = {name for path in code for name in _imports_of(files[path])}
    preferences = (
        lambda path: _has_a_strategy(files[path]),
        lambda path: not re.match(r"test_|.*_test\.", path.name),
        lambda path: path.name.lower() in USUAL_NAMES,
        lambda path: path.name not in imported,
        lambda path: len(path.parts) == min(len(other.parts) for other in code),
    )
    for is_preferred in preferences:
        code = list(filter(is_preferred, code)) or code
    if len(code) > 1:
        raise BadInput(f"could be any of {', '.join(map(str, code[:5]))}. Call the one to be graded bot.py")
    return code[0]


def _code_of_a_notebook(content: bytes, name: str) -> bytes:
    try:
        cells = [
            "".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError):
        raise BadInput(f"{name} is not a notebook that can be read") from None
    # A line that starts with % or ! is one of the notebook's own commands.
    return re.sub(r"(?m)^(?=[%!])", "# ", "\n".join(cells)).encode()


def _read_a_folder(folder: Path) -> Files:
    paths = [path for path in folder.rglob("*") if not _is_litter(path.relative_to(folder).parts)]
    paths = [path for path in paths if path.is_file() and not path.is_symlink()]
    _require_few_enough(str(folder), [path.stat().st_size for path in paths])
    return {PurePosixPath(path.relative_to(folder)): _read(path) for path in paths}


def _unzipped(content: bytes, name: str) -> Files:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            members = {
                PurePosixPath(each.filename.replace("\\", "/").lstrip("/")): each
                for each in archive.infolist()
                if not each.is_dir()
            }
            _require_few_enough(name, [each.file_size for each in members.values()])
            return {
                path: archive.read(each)
                for path, each in members.items()
                if path.parts and not _is_litter(path.parts)
            }
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError, zlib.error):
        raise BadInput(f"{name} is not a ZIP that can be opened") from None


def _require_few_enough(name: str, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES:
        raise BadInput(f"{name} holds more than {MOST_FILES:,} files or {MOST_BYTES >> 20} MB.")


def _is_litter(parts: Sequence[str]) -> bool:
    """Whether a path is hidden, or left by a tool. That also rules out `..`."""
    return any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in parts)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def _stem(name: str) -> str:
    found = _CODE.fullmatch(name)
    return found["stem"] if found else name


def _has_a_strategy(content: bytes) -> bool:
    return bool(_HAS_A_STRATEGY.search(_source(content)))


def _imports_of(content: bytes) -> list[str]:
    """The file of each module that some code imports."""
    lists = [one or several for one, several in _IMPORTED.findall(_source(content))]
    return [f"{name.split()[0]}.py" for names in lists for name in names.split(",") if name.strip()]


@lru_cache(maxsize=4096)
def _source(content: bytes) -> str:
    try:
        return text_of(content, "")
    except BadInput:  # Loading it says what is wrong.
        return ""
