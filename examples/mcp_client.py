"""Set a goal through MCP and follow it: `python examples/mcp_client.py`. It needs the `mcp` extra."""

import asyncio
import sys

from mcp import Client, StdioServerParameters

SERVER = StdioServerParameters(command=sys.executable, args=["-m", "minebrain", "mcp", "--seed", "3"])


async def show(progress: float, total: float | None, message: str | None) -> None:
    print(message)


async def main() -> int:
    async with Client(SERVER) as bot:
        result = await bot.call_tool("set_goal", {"goal": "craft a stone pickaxe"}, progress_callback=show)
    print(result.structured_content)
    return int(result.is_error)


raise SystemExit(asyncio.run(main()))
