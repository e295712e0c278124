"""`parlour mcp`."""

from collections.abc import Awaitable, Callable
from functools import wraps
from importlib.util import find_spec
from inspect import iscoroutinefunction
from typing import Annotated, Any

from parlour import games
from parlour.cli.access import Access, with_access
from parlour.cli.options import chips_option
from parlour.core.errors import BadInput, ParlourError

INSTRUCTIONS = (
    "You are a player in Parlour, where a contract referees games of trust. Begin with list_rooms and read_rules. "
    "In a room, repeat look, legal_actions, act and wait_for_news until the game is over, and then claim. "
)
STILL_UNDER_WAY = "The arcade is slow to answer. That may still go through, so look before you try it again."


@with_access
def mcp(
    access: Access,
    limit: Annotated[int, chips_option("The most chips that the agent may pay in while this runs.")] = 1000,
) -> None:
    """Let an agent play, by the Model Context Protocol on standard input and output."""
    if find_spec("mcp") is None:
        raise BadInput("This needs Parlour's `mcp` extra: run `uv sync --extra mcp`.")
    from mcp.server import MCPServer
    from mcp.types import ToolAnnotations

    from parlour.bots.agent_tools import CAN_SPEND, ONLY_READ, AgentTools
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
            hints = ToolAnnotations(
                read_only_hint=name in ONLY_READ, destructive_hint=name in CAN_SPEND, open_world_hint=False
            )
            server.add_tool(_as_a_tool(getattr(tools, name)), annotations=hints, structured_output=False)
    server.run()


def _as_a_tool(method: Callable[..., Any]) -> Callable[..., Awaitable[str]]:
    """A tool that answers in time, and whose refusals reach the agent. The SDK hides the text of any other error."""
    import asyncio

    from mcp.server.mcpserver.exceptions import ToolError

    from parlour.bots import agent_tools

    @wraps(method)
    async def run(**arguments: Any) -> str:
        work = method(**arguments) if iscoroutinefunction(method) else asyncio.to_thread(method, **arguments)
        try:
            return str(await asyncio.wait_for(work, agent_tools.LONGEST_CALL))
        except TimeoutError:
            raise ToolError(STILL_UNDER_WAY) from None
        except ParlourError as error:
            raise ToolError(str(error)) from None

    return run
