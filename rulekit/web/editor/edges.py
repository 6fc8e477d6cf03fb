"""
House edges and reports for the editor and the rule card. Another process finds them, so no table waits.

That process runs at a lower priority where the system allows it. It ends when its request is dropped, as when the rules
change again or the page closes, and when the server stops or is killed.
"""

import asyncio
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import resource_tracker
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from rulekit.format.write import dumps
from rulekit.rules.variant import Description, Variant
from rulekit.web.editor.edge_worker import ReportedFile, work, write_report
from rulekit.web.refusals import Refused

TIME_LIMIT = 120.0
"""The most seconds that one analysis may take."""

MAX_WAITING = 4
"""The most analyses that may be running or waiting to run."""

_REMEMBERED = 64
_Job = Callable[[Any, Callable[[dict[str, Any]], None]], None]
_Rules = str | ReportedFile


def analysed_text(variant: Variant) -> str:
    """The file that is analysed for a variant. Variants that differ only in title and description share it."""
    return dumps(replace(variant, title="Draft", description=Description()))


class Edges:
    """Runs one analysis at a time, each in a process of its own, and remembers the latest answers."""

    def __init__(self) -> None:
        # A thread of its own waits on the process, so that the threads that serve the tables stay free.
        self._queue = ThreadPoolExecutor(1, "rulekit-edge")
        self._waiting = 0
        self._known: dict[_Rules, dict[str, Any]] = {}

    async def of(self, text: str) -> dict[str, Any]:
        """
        The edge of a game against a dealer. Cancelling the call ends its process.

        @param text What `analysed_text` gives.
        @return JSON whose `status` is `ok`, `too-large`, `unavailable` or `busy`.
        """
        return await self._answer("edge", work, text)

    async def report(self, file: ReportedFile) -> dict[str, Any]:
        """Like `of`, for the report of a whole file."""
        return await self._answer("report", write_report, file)

    async def _answer(self, command: str, job: _Job, rules: _Rules) -> dict[str, Any]:
        if rules in self._known:
            return self._known[rules]
        if self._waiting >= MAX_WAITING:
            return {"status": "busy", "message": "other rules are being analysed"}
        self._waiting += 1
        dropped = threading.Event()
        try:
            answer = await asyncio.wrap_future(self._queue.submit(_analyse, job, rules, dropped))
        except TimeoutError:
            advice = f"save the game and try rulekit {command}"
            message = f"it takes more than the {TIME_LIMIT:g} seconds that the server allows; {advice}"
            return {"status": "too-large", "message": message}
        except (OSError, EOFError):
            return {"status": "unavailable", "message": "the analysis stopped without an answer"}
        finally:
            dropped.set()
            self._waiting -= 1
        self._known[rules] = answer
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]
        return answer


ANALYSES = Edges()
"""The one queue of this server's analyses."""


async def edges_for(variant: Variant, request: Request) -> dict[str, Any]:
    """The answer to a request for the edge of each of a game's bets. A game for a pot is refused."""
    if variant.for_pot:
        raise Refused(400, "a game for a pot has no house edge")
    text = await run_in_threadpool(analysed_text, variant)
    return await while_wanted(ANALYSES.of(text), request)


async def while_wanted(analysis: Awaitable[dict[str, Any]], request: Request) -> dict[str, Any]:
    """Wait for an analysis, and end it if the browser that asked for it stops waiting."""
    answer = asyncio.ensure_future(analysis)
    gone = asyncio.ensure_future(_disconnection(request))
    try:
        await asyncio.wait((answer, gone), return_when=asyncio.FIRST_COMPLETED)
        return answer.result() if answer.done() else {"status": "unavailable", "message": "the request was dropped"}
    finally:
        answer.cancel()
        gone.cancel()


async def _disconnection(request: Request) -> None:
    """Return when a request's browser has gone. Any of its body that has not been read is passed over."""
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _shield_children_from_interrupts() -> None:
    """
    Keep Ctrl-C from the processes that this thread starts. The server ends them itself.

    It reaches every process of the terminal, and one that is still importing would print a traceback there.
    """
    if sys.platform != "win32":
        # The first process also starts this helper, which would unblock the signal again.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _analyse(job: _Job, rules: _Rules, dropped: threading.Event) -> dict[str, Any]:
    # A forked child would inherit the server's sockets, and locks that its other threads hold.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(name="rulekit-edge", target=job, args=(rules, theirs.send), daemon=True)
    deadline = time.monotonic() + TIME_LIMIT
    with ours:
        with theirs:
            _shield_children_from_interrupts()
            worker.start()
        try:
            while not ours.poll(0.05):
                if dropped.is_set() or time.monotonic() > deadline:
                    raise TimeoutError
            answer: dict[str, Any] = ours.recv()
            return answer
        finally:
            worker.kill()
            worker.join()
