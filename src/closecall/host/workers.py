"""Processes that work out odds, so that the server's own thread only ever waits for them."""

import asyncio
import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from closecall.odds.budget import TooLarge
from closecall.rules.values import Refusal

Given = ParamSpec("Given")
Result = TypeVar("Result")


class WorkerLost(Refusal):
    def __init__(self) -> None:
        super().__init__("The odds could not be worked out just now. Play is not affected.")


def _serve(pipe: Any) -> None:
    """The worker's whole life. It ends when the server does, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):
        while True:
            job, arguments, keywords = pipe.recv()
            try:
                pipe.send((job(*arguments, **keywords), None))
            except Refusal as refusal:
                pipe.send((None, (isinstance(refusal, TooLarge), str(refusal))))


class Worker:
    """One process, started when first needed and again if it dies. Jobs are done in turn."""

    def __init__(self) -> None:
        self._turns = ThreadPoolExecutor(1, "odds")
        self._changing = Lock()
        self._closed = False
        self._process: Any = None
        self._pipe: Any = None

    async def run(
        self, job: Callable[Given, Result], *arguments: Given.args, **keywords: Given.kwargs
    ) -> Result:
        """Cancelling a job that is still waiting its turn means that it is never done."""
        if self._closed:
            raise WorkerLost
        message = job, arguments, keywords
        result, refused = await asyncio.wrap_future(self._turns.submit(self._ask, message))
        if refused:
            too_large, why = refused
            raise TooLarge() if too_large else Refusal(why)
        return cast(Result, result)

    def _ask(self, message: object) -> Any:
        try:
            self._start()
            self._pipe.send(message)
            return self._pipe.recv()
        except (EOFError, OSError):
            self._stop()
            raise WorkerLost from None

    def _start(self) -> None:
        with self._changing:
            if self._closed:
                raise WorkerLost
            if self._process and self._process.is_alive():
                return
            context = get_context("spawn")  # a fork would copy the database and every socket
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_serve, args=(far_end,), daemon=True)
            with far_end:
                process.start()
            self._process = process

    def _stop(self) -> None:
        with self._changing:
            if self._process:
                self._process.kill()
                self._process.join()
            self._process = None

    def close(self) -> None:
        self._closed = True
        self._stop()
        self._turns.shutdown(cancel_futures=True)
