"""What sampling costs. Each group yields rows of (measure, result, target, met)."""

import contextlib
import json
import os
import statistics
import subprocess
import time

import harm
import support
from support import RELEASE, program

RUN = [RELEASE, "run", "--gdb", support.GDB, "-q"]
GDB_BACKTRACE = [support.GDB, "-nx", "-batch", "-ex", "bt full", "-p"]
ROUNDS = 5
# Fifty programs of coreutils, which only print when they are given --version.
STRANGERS = """
    arch b2sum base32 base64 basename cksum comm csplit cut dirname du env expand expr factor fmt
    fold groups head id join logname md5sum nl nproc numfmt od paste pathchk pr printenv ptx
    realpath seq sha1sum sha256sum sha512sum shuf sort stat sum tac tail tr tsort tty unexpand uniq
    wc whoami
""".split()


@contextlib.contextmanager
def started(command, **options):
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            support.end_family(process)


def succeed(command, **options):
    """Its output. A run that failed must not pass for a quick one."""
    result = support.run(command, **options)
    assert result.returncode == 0, f"{command}: status {result.returncode}: {result.stderr}"
    return result.stdout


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
        return gaps(succeed([*RUN, "-f", "spin", "--", *workload(*shape)]))

    def text(pair):
        return f"{pair[0]:.3f} ms (median {pair[1]:.3f})"

    usual, deep = ours("20"), ours("100", "200")
    eu_stack = gaps(under_peer(workload("20"), ["eu-stack", "-q", "-p"], 0.01))
    gdb = gaps(under_peer(workload("20"), GDB_BACKTRACE, 0.01))
    yield "stall per pause, 10th percentile", text(usual), "", None
    yield (
        "against `eu-stack -q`",
        f"{usual[0] / eu_stack[0]:.2f}x its {text(eu_stack)}",
        "at most 1x",
        usual[0] <= eu_stack[0],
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


def beside(measure, ours, peer, peer_name, limit):
    """A row from two ways to get microseconds. They take turns, as the machine's speed drifts."""
    mine, theirs = map(statistics.median, zip(*((ours(), peer()) for _ in range(ROUNDS))))
    result = f"{mine / theirs:.2f}x: {mine:.1f} µs, against {theirs:.1f} {peer_name}"
    if limit is None:
        return measure, result, "", None
    return measure, result, f"at most {limit}x", mine <= limit * theirs


def churn(prefix, case, count, calls=None):
    def measure():
        output = succeed([*prefix, program("churn.c", "-O2"), case, str(count)], timeout=300)
        assert calls is None or support.json_report(RELEASE)["scope"]["calls"] == calls
        return json.loads(output)["median_us"]

    return measure


def events():
    yield beside(
        "entry and return of a call",
        churn([*RUN, "-f", "tiny", "--scope", "breakpoint"], "call", 5000, calls=5000),
        churn(["strace", "-o", "/dev/null"], "syscall", 5000),
        "for a system call under strace",
        4,
    )
    for measure, options, case, count, limit in (
        ("spawning a child under `--children`", ["--children"], "spawn", 300, 2.5),
        ("a thread", [], "thread", 3000, 3),
        ("a dlopen of a known file", [], "dlopen", 1000, 3),
        ("the same, when `-f` also names a function of it", ["-f", "cbrt"], "dlopen", 1000, 3),
        ("a handled signal", [], "signal", 10000, None),
    ):
        ours = churn([*RUN, "-f", "work", "--scope", "breakpoint", *options], case, count, calls=1)
        yield beside(measure, ours, churn([], case, count), "alone", limit)


def strangers():
    # The shell times them, and its last child has the function.
    script = (
        'began=$EPOCHREALTIME; for name; do "/usr/bin/$name" --version >/dev/null || exit; done; '
        'echo $began $EPOCHREALTIME; "$0" call 1 >/dev/null; exit'
    )
    command = ["bash", "-c", script, program("churn.c", "-O2"), *STRANGERS]

    def mean_ms(*prefix):
        output = succeed([*prefix, *command], timeout=300, env={**os.environ, "LC_ALL": "C"})
        began, ended = map(float, output.split())
        return 1000 * (ended - began) / len(STRANGERS)

    alone = statistics.median(mean_ms() for _ in range(3))
    ours = statistics.median(mean_ms(*RUN, "--children", "-f", "work") for _ in range(3))
    assert support.json_report(RELEASE)["scope"]["calls"] == 1
    yield (
        f"a program not seen before, under `--children -f`: the mean of {len(STRANGERS)}",
        f"{ours - alone:.1f} ms more than its {alone:.1f} ms alone",
        "at most 10 ms",
        ours - alone <= 10,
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
        f"{longest[0]:.1f} ms; a plain `gdb -p`: {longest[1]:.0f} ms",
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
    for _ in range(3 * ROUNDS):  # its own time varies by more than the target allows
        alone, alone_output = timed(shop)
        sampled_output = succeed([*RUN, "-f", "show_customer", "--", *shop])
        walls.append(support.json_report(RELEASE)["runs"][0]["wall_seconds"] / alone)
        calls.append(float(sampled_output.split()[0]) / float(alone_output.split()[0]))
    began = time.monotonic()
    under_peer(shop, GDB_BACKTRACE, 0.1)
    wall, peer = statistics.median(walls), (time.monotonic() - began) / alone
    yield (
        "slowdown of `shop query`",
        f"{wall:.2f}x (a gdb loop: {peer:.1f}x)",
        "at most 1.25x",
        wall <= 1.25,
    )
    ratio = statistics.median(calls)
    yield (
        "its calls alone",
        f"{ratio:.3f}x (from run to run, {min(calls):.2f} to {max(calls):.2f})",
        "at most 1.05x",
        ratio <= 1.05,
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
    """Of the driver, and of the tracer."""
    peaks = [0, 0]
    with started([*RUN, *arguments], stderr=subprocess.DEVNULL) as process:
        tracers = []
        while process.poll() is None:
            tracers = tracers or harm.named(process.pid, harm.TRACER)[:1]
            for which, pid in enumerate([process.pid, *tracers]):
                with contextlib.suppress(StopIteration, *harm.GONE):  # it has just ended
                    peaks[which] = int(harm.status_of(pid, "VmHWM")) * 1024 / 1e6
            time.sleep(0.02)
    assert process.returncode == 0 and all(peaks), (process.returncode, peaks)
    return peaks


def memory():
    shares = "-f", "scoped", program("shares.c", "-O0")
    each = "--scope", "breakpoint", "--children", "-f", "tiny", program("churn.c", "-O2")
    for name, command, size in (
        ("by breakpoint", [*shares, "sleep"], 4),
        ("by filter", [*shares, "hot"], 4),
        ("many calls", [*each, "call"], 20000),
        ("many threads", [*each, "thread"], 10000),
        ("many children", [*each, "spawn"], 1000),
    ):
        runs = (peak_megabytes(*command, str(size * times)) for times in (1, 10))
        for (who, limit), short, long in zip((("driver", 50), ("tracer", 10)), *runs):
            yield (
                f"the {who}'s memory, {name}",
                f"{short:.1f} MB; {long:.1f} MB after ten times as long",
                f"under {limit} MB, and no more",
                long < limit and long <= max(short * 1.1, short + 1),
            )
