"""The `vsdb` program."""

import gc
import os
import signal


def run() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(
            signal.SIGINT, signal.SIG_DFL
        )  # outside a command there is nothing to clean up or to say
    gc.set_threshold(100_000)  # a command makes many objects and few cycles
    # OpenBLAS's idle threads spin for 2 ** this many cycles. By default that takes 25 ms of a core from DuckDB.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    from vsdb.cli import main

    try:
        main(prog_name="vsdb")
    finally:
        gc.freeze()  # spares the last collection, at exit


if __name__ == "__main__":
    run()
