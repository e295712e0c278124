"""docs/http.md, from an arcade's OpenAPI file."""

import inspect
import re

import httpx

from parlour.admission.problems import CODES
from parlour.arcade.replies.events import EVENTS
from parlour.core import errors
from parlour.games import catalogue
from tests.reference.markdown import table

HEAD = """# The HTTP API

An arcade's `/openapi.json` has every parameter and every reply's schema, and a client can be generated from it.
`python -m tests.reference` writes this page from that file. Each game has the routes that are shown for `pots`.
A reply's `names` has the name of each player in it. A member's [pass](design.md#players) goes in the `Parlour-Pass` header."""
ERRORS = """## Errors

An error is `{"error": "a sentence", "code": "not_invited"}`. The sentence may change, and the code does not."""
OF_THE_ARCADE = [
    errors.NotInvited,
    errors.NotYours,
    errors.KeptAlready,
    errors.StaleSerial,
    errors.Refusal,
    errors.Diverged,
]


def page(url):
    paths = httpx.get(f"{url}/openapi.json").json()["paths"]
    routes = [
        (f"`{method.upper()} {path}`", reply_of(operation), operation["description"])
        for path, operations in paths.items()
        for method, operation in operations.items()
        if not path.startswith(("/api/tanks", "/api/tictactoe"))
    ]
    events = [(f"`{name}`", f"`{model.__name__}`", inspect.getdoc(model)) for name, model in EVENTS.items()]
    codes = [(f"`{code}`", f"Any other error with the status {status}") for status, code in CODES.items()]
    codes[:0] = [(f"`{errors.code_of(kind)}`", kind.__doc__) for kind in (*OF_THE_ARCADE, errors.QuotaSpent)]
    shared = errors.refusals_of("parlour.core")
    refusals = [("Any", listed(shared.values()))] + [
        (
            game.title,
            listed(
                kind for code, kind in errors.refusals_of(game.contract.package).items() if code not in shared
            ),
        )
        for game in catalogue().values()
    ]
    parts = [
        HEAD,
        table(["Route", "Reply", "Is"], routes),
        "## The events of `/api/events`",
        table(["Event", "Data", "Is"], events),
        ERRORS,
        table(["Code", "Is"], codes),
        "A rule's refusal has one of these codes.",
        table(["Game", "Codes"], refusals),
    ]
    return "\n\n".join(parts) + "\n"


def reply_of(operation):
    if "x-events" in operation:
        return "A stream"
    content = operation["responses"]["200"]["content"]
    if "application/json" not in content:
        return "A file"
    schema = content["application/json"]["schema"]
    model = re.search(r"schemas/(\w+)", str(schema))
    if model is None:
        return "An object"
    return f"A list of `{model[1]}`" if "items" in schema else f"`{model[1]}`"


def listed(kinds):
    return ", ".join(sorted(f"`{errors.code_of(kind)}`" for kind in kinds))
