"""How reading scales. Yields rows of (measure, result, target, met)."""

import os
import pathlib
import random
import re
import subprocess
import time

import support
from costs import RUN, started
from support import RELEASE, program

VIEWS = [
    "summary",
    "lines",
    "lines self",
    "functions",
    "tree",
    "stacks",
    "butterfly run",
    "source shop.c",
    "asm run",
    "waits",
    "values",
    "hints",
    "threads",
    "calls",
    "usage",
    "list",
    "next",
    "frame",
    "tag sync sys:f*sync",
    "tags",
    "only value:INSERT",
    "only",
]


def grown(count):
    """A real profile's samples, drawn again and again, each with values of its own."""
    head, rest = pathlib.Path("midstride.xml").read_text().split(" <sample", 1)
    samples = re.findall(r"(?s) <sample.*?</sample>\n", " <sample" + rest)
    draw = random.Random(1)
    with open(f"{count}.xml", "w") as file:
        file.write(head)
        for number in range(count):
            file.write(
                re.sub(r'weight="\d+"', 'weight="1"', draw.choice(samples)).replace(
                    "sku-", f"sku-{number}-"
                )
            )
        file.write("</midstride>\n")
    return file.name


def measure(path):
    """The seconds to load, the seconds of each view, and the peak memory in megabytes."""
    began = time.monotonic()
    with started(
        [RELEASE, "review", path], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        seconds = {}
        for view in "# loading", *VIEWS:
            process.stdin.write(f"{view}\nestimate 1 777\n")
            process.stdin.flush()
            while "1 of 777" not in (line := process.stdout.readline()):
                assert line
            seconds[view], began = time.monotonic() - began, time.monotonic()
        process.stdin.close()
        process.stdout.read()
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024 / 1e6
    return seconds.pop("# loading"), seconds, peak


def views():
    support.run(
        [*RUN, "-n", "300", "-f", "save_order", program("shop.c", "-O2", "-lsqlite3"), "insert"]
    )
    (load, small, memory), (large_load, large, large_memory) = (
        measure(grown(count)) for count in (10000, 100000)
    )
    slowest = max(small, key=small.get)
    yield (
        "slowest view of 10,000 samples",
        f"{small[slowest]:.3f} s (`{slowest}`); loading {load:.2f} s",
        "within 0.2 s",
        small[slowest] <= 0.2,
    )
    growth = (large_load + sum(large.values())) / (load + sum(small.values()))
    yield (
        "ten times the samples",
        f"{growth:.1f}x the time, {large_memory / memory:.1f}x the memory ({large_memory:.0f} MB)",
        "no more than 10x",
        max(growth, large_memory / memory) <= 10,
    )


def merge():
    support.run([*RUN, "-f", "save_order", program("shop.c", "-O2", "-lsqlite3"), "insert"])
    text = pathlib.Path("midstride.xml").read_text()
    for rank in range(1000):
        own = text.replace(' host="', f' rank="{rank}" host="{rank}-').replace(
            "sku-", f"sku-{rank}-"
        )
        pathlib.Path(f"rank-{rank}.xml").write_text(own)

    def seconds(count):
        began = time.monotonic()
        result = support.run([RELEASE, "report", *(f"rank-{rank}.xml" for rank in range(count))])
        assert f"{count * 100} samples" in result.stdout, result.stderr
        return time.monotonic() - began

    few, many = (min(seconds(count) for _ in range(3)) for count in (100, 1000))
    yield (
        "merging 1,000 profiles of 100 samples",
        f"{many:.1f} s, {many / few:.1f}x that of 100",
        "about 10x",
        many / few <= 13,
    )
