"""`parlour mcp`."""

from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from parlour import games
from parlour.cli.access import Access, with_access
from parlour.core.errors import BadInput, ParlourError

INSTRUCTIONS = (
    "You are a player in Parlour, where a contract referees games of trust. Begin with list_rooms and read_rules. "
    "In a room, repeat look, legal_actions, act and wait_for_news until the game is over, and then claim. "
)


@with_access
def mcp(
    access: Access,
    limit: Annotated[
        int, typer.Option(min=0, help="The most chips that the agent may pay in while this runs.")
    ] = 1000,
) -> None:
    """Let an agent play, by the Model Context Protocol on standard input and output."""
    if find_spec("mcp") is None:
        raise BadInput("This needs Parlour's `mcp` extra: run `uv sync --extra mcp`.")
    from mcp.server import MCPServer

    from parlour.bots.agent_tools import AgentTools
    from parlour.bots.briefing import WARNING

    account = access.account
    served = {
        name: game
        for name, game in games.catalogue().items()
        if account.connection.deployment.editions_of(name)
    }
    tools = AgentTools(account, served, access.listing, limit)
    server = MCPServer("parlour", instructions=INSTRUCTIONS + WARNING, log_level="WARNING")
    for name in vars(AgentTools):
        if not name.startswith("_"):
            server.add_tool(_with_its_refusals(getattr(tools, name)), structured_output=False)
    server.run()


def _with_its_refusals(tool: Callable[..., str]) -> Callable[..., str]:
    """A tool whose refusals reach the agent. The SDK hides the text of any other error."""
    from mcp.server.mcpserver.exceptions import ToolError

    @wraps(tool)
    def run(**arguments: Any) -> str:
        try:
            return tool(**arguments)
        except ParlourError as error:
            raise ToolError(str(error)) from None

    return run
