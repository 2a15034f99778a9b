"""Clocks and table rows."""

import time


def seconds(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def row(what, ours, against, ratio):
    print(f"| {what} | {ours} | {against} | {ratio} |", flush=True)
