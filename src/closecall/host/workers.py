"""Processes that work out odds, so that the server's own thread only ever waits for them."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Lock
from typing import IO, Any, ParamSpec, TypeVar, cast

from closecall.odds.budget import TooLarge
from closecall.rules.values import Refusal

Given = ParamSpec("Given")
Result = TypeVar("Result")

# A fresh interpreter has no copy of the database or the sockets. -P ignores the current folder.
_COMMAND = (sys.executable, "-P", "-m", "closecall.host.worker_main")


class WorkerLost(Refusal):
    def __init__(self) -> None:
        super().__init__("The odds could not be worked out just now. Play is not affected.")


class Worker:
    """One process, started when first needed and again if it dies. Jobs are done in turn."""

    def __init__(self, *, interruptible: bool = False) -> None:
        self._interruptible = interruptible
        self._turns = ThreadPoolExecutor(1, "odds")
        self._changing = Lock()
        self._closed = False
        self._process: Popen[bytes] | None = None

    async def run(
        self, job: Callable[Given, Result], *arguments: Given.args, **keywords: Given.kwargs
    ) -> Result:
        """A cancelled job is never begun or, if the worker is interruptible, never finished."""
        if self._closed:
            raise WorkerLost
        turn = self._turns.submit(self._ask, (job, arguments, keywords))
        try:
            result, refused = await asyncio.wrap_future(turn)
        except asyncio.CancelledError:
            if self._interruptible and turn.running() and (process := self._process):
                process.kill()
            raise
        if refused:
            too_large, why = refused
            raise TooLarge() if too_large else Refusal(why)
        return cast(Result, result)

    def _ask(self, message: object) -> Any:
        try:
            process = self._started()
            jobs, results = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
            jobs.write(pickle.dumps(message))
            jobs.flush()
            return pickle.load(results)
        except (EOFError, OSError, pickle.UnpicklingError):
            self._reap()
            raise WorkerLost from None

    def _started(self) -> Popen[bytes]:
        if self._process and self._process.poll() is not None:
            self._reap()
        with self._changing:
            if self._closed:
                raise WorkerLost
            self._process = self._process or Popen(_COMMAND, stdin=PIPE, stdout=PIPE)
            return self._process

    def _reap(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def close(self) -> None:
        with self._changing:
            self._closed = True
            if process := self._process:
                process.kill()  # which frees the thread that is waiting on it
        self._turns.shutdown(cancel_futures=True)
        self._reap()
