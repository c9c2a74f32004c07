"""The `vsdb` program."""

import gc


def run() -> None:
    gc.set_threshold(100_000)  # a command makes many objects and few cycles
    from vsdb.cli import main

    try:
        main(prog_name="vsdb")
    finally:
        gc.freeze()  # spares the last collection, at exit


if __name__ == "__main__":
    run()
