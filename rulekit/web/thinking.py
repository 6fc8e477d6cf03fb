"""Slow work for a table, kept off the threads that answer ordinary requests."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread

from rulekit.storage.tables import MOST_TABLES

PATIENCE = 1.5
"""The seconds that a request which polls is kept waiting."""


class Thinking:
    """Runs slow work on threads of its own, one piece at a time in each queue, so that it holds up no other table."""

    def __init__(self) -> None:
        self._threads = CapacityLimiter(2 * MOST_TABLES)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._polled: dict[tuple[str, str], asyncio.Task[dict[str, Any]]] = {}

    async def run(self, queue: str, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """The result of some work, however long it takes."""
        turn = self._turns.setdefault(queue, asyncio.Lock())
        async with turn:
            return await to_thread.run_sync(work, limiter=self._threads, abandon_on_cancel=True)

    async def poll(self, queue: str, request: str, work: Callable[[], dict[str, Any]]) -> dict[str, Any] | None:
        """Like `run`, but None if the work is slow. It then goes on, and the same request again waits for it."""
        key = queue, request

        def forget(done: asyncio.Task[dict[str, Any]]) -> None:
            del self._polled[key]
            # Nobody may be left to ask, and asyncio logs a failure that was never looked at.
            if not done.cancelled():
                done.exception()

        if (task := self._polled.get(key)) is None:
            task = self._polled[key] = asyncio.create_task(self.run(queue, work))
            task.add_done_callback(forget)
        await asyncio.wait([task], timeout=PATIENCE)
        return task.result() if task.done() else None
