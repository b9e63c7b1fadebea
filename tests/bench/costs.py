"""What sampling costs. Each group yields rows of (measure, result, target, met)."""

import contextlib
import json
import pathlib
import statistics
import subprocess
import time

import support
from support import RELEASE, program

RUN = [RELEASE, "run", "--gdb", support.GDB, "-q"]
GDB_BACKTRACE = [support.GDB, "-nx", "-batch", "-ex", "bt full", "-p"]
ROUNDS = 5


@contextlib.contextmanager
def started(command, **options):
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            support.end_family(process)


def under_peer(command, peer, rest):
    """Runs a program while a peer takes its stack again and again, and returns its output."""
    with started(command) as process:
        time.sleep(0.2)
        while process.poll() is None:
            support.run([*peer, str(process.pid)])
            time.sleep(rest)
        return process.stdout.read()


def gaps(output):
    """The 10th percentile and the median, in milliseconds."""
    deciles = statistics.quantiles(json.loads(output)["gaps_us"], n=10)
    return deciles[0] / 1000, deciles[4] / 1000


def stall():
    def workload(*shape):
        return [program("stall.c", "-O0"), "5", *shape]

    def ours(*shape):
        return gaps(support.run([*RUN, "-f", "spin", "--", *workload(*shape)]).stdout)

    def text(pair):
        return f"{pair[0]:.2f} ms (median {pair[1]:.2f})"

    usual, deep = ours("20"), ours("100", "200")
    eu_stack = gaps(under_peer(workload("20"), ["eu-stack", "-p"], 0.01))
    gdb = gaps(under_peer(workload("20"), GDB_BACKTRACE, 0.01))
    yield "stall per pause, 10th percentile", text(usual), "", None
    yield (
        "against eu-stack",
        f"{usual[0] / eu_stack[0]:.1f}x its {text(eu_stack)}",
        "at most 6x",
        usual[0] <= 6 * eu_stack[0],
    )
    yield (
        "against a `gdb -batch` loop",
        f"1/{gdb[0] / usual[0]:.0f} of its {text(gdb)}",
        "at most 1/100",
        100 * usual[0] <= gdb[0],
    )
    yield (
        "at depth 100 with 200 idle threads",
        f"{deep[0] / usual[0]:.2f}x: {text(deep)}",
        "at most 1.5x",
        deep[0] <= 1.5 * usual[0],
    )


def attach():
    def gaps_under(command, seconds):
        with started([program("stall.c", "-O0"), seconds, "20"]) as process:
            time.sleep(0.2)
            support.run([*command, str(process.pid)])
            return [gap / 1000 for gap in json.loads(process.stdout.read())["gaps_us"]]

    ours = [RELEASE, "attach", "--gdb", support.GDB, "-q"]
    longest = [
        statistics.median(gaps_under(command, "1.5")[0] for _ in range(3))
        for command in (
            [*ours, "-d", "100ms", "-f", "descend"],
            [support.GDB, "-nx", "-batch", "-p"],
        )
    ]
    yield (
        "longest stall of an attach",
        f"{longest[0]:.0f} ms; a plain `gdb -p`: {longest[1]:.0f} ms",
        "at most a fifth",
        5 * longest[0] <= longest[1],
    )
    share = sum(gaps_under(ours, "11")[1:]) / 10000
    yield "a busy thread's time paused, under attach", f"{share:.1%}", "at most 5%", share <= 0.05


def timed(command):
    began = time.monotonic()
    result = support.run(command, timeout=600)
    return time.monotonic() - began, result.stdout


def slowdown():
    shop = [program("shop.c", "-O2", "-lsqlite3"), "query"]
    walls, calls = [], []
    for _ in range(ROUNDS):
        alone, alone_output = timed(shop)
        sampled_output = support.run([*RUN, "-f", "show_customer", "--", *shop]).stdout
        walls.append(support.json_report(RELEASE)["runs"][0]["wall_seconds"] / alone)
        calls.append(float(sampled_output.split()[0]) / float(alone_output.split()[0]))
    began = time.monotonic()
    under_peer(shop, GDB_BACKTRACE, 0.1)
    wall, peer = statistics.median(walls), (time.monotonic() - began) / alone
    yield (
        "slowdown of `shop query`",
        f"{wall:.2f}x; its calls alone {statistics.median(calls):.2f}x (a gdb loop: {peer:.1f}x)",
        "at most 1.25x",
        wall <= 1.25,
    )
    minute = support.run([*RUN, "-f", "spin", "--", program("stall.c", "-O0"), "60", "20"], 120)
    ratio = 60 / (60 - sum(json.loads(minute.stdout)["gaps_us"]) / 1e6)
    yield "slowdown over a minute in one call", f"{ratio:.3f}x", "at most 1.03x", ratio <= 1.03


def redis_median_get(prefix):
    socket = "redis.sock"
    client = ["redis-cli", "-s", socket]
    benchmark = ["redis-benchmark", "-s", socket, "-c", "1", "--csv"]
    server = [
        "redis-server",
        "--port",
        "0",
        "--unixsocket",
        socket,
        "--save",
        "",
        "--enable-debug-command",
        "local",
        "--logfile",
        "/dev/null",
    ]
    with started([*prefix, *server], stderr=subprocess.DEVNULL) as process:
        while "PONG" not in support.run([*client, "ping"]).stdout:
            assert process.poll() is None
            time.sleep(0.1)
        support.run([*client, "debug", "populate", "100000"])
        with started([*client, "-r", "-1", "-i", "0.25", "keys", "no-such*"]):
            row = support.run([*benchmark, "-t", "get", "-n", "400000"], 300).stdout.splitlines()[1]
        support.run([*client, "shutdown", "nosave"])
        process.wait(120)
    return float(row.split(",")[4].strip('"'))


def redis():
    pairs = [(redis_median_get([]), redis_median_get([*RUN, "-f", "call", "--"])) for _ in range(3)]
    alone, sampled = (statistics.median(column) for column in zip(*pairs))
    yield (
        "Redis under `-f call`: median GET",
        f"{sampled / alone:.2f}x ({sampled} ms, {alone} alone)",
        "at most 1.2x",
        sampled <= 1.2 * alone,
    )
    report = support.json_report(RELEASE)
    found = support.seen(report, "keysCommand")
    yield (
        "and a KEYS four times a second",
        f"on {found} of {report['n']} samples",
        "found",
        found >= 2,
    )


def turnaround():
    once = [program("shares.c", "-O0"), "once", "1"]
    few, many = (
        timed([*RUN, "-n", "1", "--loop", runs, "-f", "scoped", "--", *once])[0]
        for runs in ("2", "42")
    )
    overhead = (many - few) / 40 - statistics.median(timed(once)[0] for _ in range(9))
    yield "overhead of one looped run", f"{overhead * 1e3:.0f} ms", "about 100 ms", overhead <= 0.12
    shop = [program("shop.c", "-O2", "-lsqlite3"), "query"]
    with started(
        [*RUN[:-1], "-f", "show_customer", "--", *shop], stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        ended = time.monotonic()
        process.stderr.read()
        wait = time.monotonic() - ended
    yield "from the program's end to the report", f"{wait:.1f} s", "about 3 s", wait <= 3.5


def peak_megabytes(*arguments):
    peak = 0
    with started([*RUN, *arguments], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in pathlib.Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM"):
                    peak = int(line.split()[1]) * 1024 / 1e6
            time.sleep(0.02)
    return peak


def memory():
    for case in "sleep", "hot":
        short, long = (
            peak_megabytes("-f", "scoped", "--", program("shares.c", "-O0"), case, seconds)
            for seconds in ("4", "40")
        )
        yield (
            f"the driver's memory, {case}",
            f"{short:.1f} MB; {long:.1f} MB after ten times as long",
            "under 50 MB, and no more",
            long < 50 and long <= short * 1.1,
        )
