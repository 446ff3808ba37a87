"""MCP on standard input and output, one request at a time.

The SDK cancels what is still running when its input closes, so a script that pipes in its calls
would get no answer to a write that was made. Here a request is answered before the next is read.
"""

from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage


async def run(server: Server[Any]) -> None:
    to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
    replies, from_server = anyio.create_memory_object_stream[SessionMessage]()
    answered = anyio.Semaphore(0)

    async def pass_requests() -> None:
        async with incoming, to_server:
            async for item in incoming:
                await to_server.send(item)
                if isinstance(getattr(item, "message", None), types.JSONRPCRequest):
                    await answered.acquire()

    async def pass_replies() -> None:
        async with outgoing, from_server:
            async for item in from_server:
                await outgoing.send(item)
                if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                    answered.release()

    async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as tasks:
        tasks.start_soon(pass_requests)
        tasks.start_soon(pass_replies)
        await server.run(requests, replies, server.create_initialization_options())
