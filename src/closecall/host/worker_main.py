"""A worker's whole life: read a job, do it, write the result. It ends when the server does."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

from closecall.odds.budget import TooLarge
from closecall.rules.values import Refusal


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to deal with
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError), open(sys.stdout.fileno(), "wb", closefd=False) as results:
        while True:
            job, arguments, keywords = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump((job(*arguments, **keywords), None), results)
            except Refusal as refusal:
                pickle.dump((None, (isinstance(refusal, TooLarge), str(refusal))), results)
            results.flush()
            gc.collect()  # a solver's caches hold its arrays in a cycle


if __name__ == "__main__":
    serve()
