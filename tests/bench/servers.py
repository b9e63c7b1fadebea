"""Finding the slow calls of busy programs, beside `perf record -g`. Rows are as in costs.py."""

import contextlib
import glob
import json
import os
import pathlib
import re
import shutil
import signal
import statistics
import subprocess
import tempfile
import time

import support
from costs import RUN, started, succeed
from support import RELEASE, program

ATTACH = [RELEASE, "attach", "--gdb", support.GDB]
PERF = ["perf", "record", "-q", "-g", "-o", "perf.data"]
QUIET = {"stderr": subprocess.DEVNULL}
# As in docs/processes.md.
POSTGRES_RECIPE = ["--children", "--scope", "filter", "-f", "PortalRun", "--slower-than", "50ms"]
POSTGRES_RECIPE += ["--label", "(char *) debug_query_string"]
SLOW_QUERY = "select pg_sleep(0.1)"


def perf_runs():
    return bool(shutil.which("perf")) and support.run([*PERF, "true"]).returncode == 0


def perf_row(result):
    return "under `perf record -g`", result() if perf_runs() else "perf cannot run here", "", None


@contextlib.contextmanager
def attached(*arguments):
    with started([*ATTACH, *arguments], stderr=subprocess.PIPE) as driver:
        assert "attached." in driver.stderr.readline()
        yield
        driver.send_signal(signal.SIGINT)
        driver.communicate(timeout=120)


@contextlib.contextmanager
def under_perf(*pids):
    with started([*PERF, "-p", ",".join(map(str, pids))], **QUIET) as perf:
        time.sleep(0.5)
        yield
        perf.send_signal(signal.SIGINT)
        perf.wait(60)


def hot_rows(threads, has_targets):
    command = [program("hot.c", "-O2"), "5", str(threads)]
    truths, reports = [], []
    for _ in range(3):
        options = ["-f", "serve", "--slower-than", "10ms", "--"]
        truths.append(json.loads(succeed([*RUN, *options, *command])))
        reports.append(support.json_report(RELEASE))
    found = sum(report["scope"]["calls_seen"] for report in reports)
    made = sum(truth["slow_calls"] for truth in truths)
    times = {
        (run, sample["call"]): seconds
        for run, report in enumerate(reports)
        for sample in report["samples"]
        if (seconds := sample["call_seconds"]) and not sample["call_at_least"]
    }
    measured = 1e3 * statistics.mean(times.values())
    true_time = statistics.mean(truth["slow_ms"] for truth in truths)
    share = sum(support.seen(one, "encode") for one in reports) / sum(one["n"] for one in reports)
    stopped = statistics.median(truth["stopped_share"] for truth in truths)
    rows = [
        (
            f"hot.c, {threads} thread{'s' * (threads > 1)}, `--slower-than 10ms`: slow calls found",
            f"{found} of {made}",
            "nine in ten",
            0.9 * made <= found <= 1.1 * made,
        ),
        (
            "their mean time",
            f"{measured:.1f} ms ({true_time:.1f} by its own clock)",
            "within 2 ms",
            abs(measured - true_time) <= 2,
        ),
        ("encode's share", f"{share:.0%}", "28 to 38%", abs(share - 1 / 3) <= 0.05),
        ("stopped, by its own clock", f"{stopped:.1%}", "at most 10%", stopped <= 0.1),
    ]
    yield from rows if has_targets else ((*row[:2], "", None) for row in rows)

    def by_perf():
        stopped = json.loads(succeed([*PERF, *command]))["stopped_share"]
        return f"stopped {stopped:.1%}; it times no call, and does not see the sleep"

    yield perf_row(by_perf)


def hot():
    yield from hot_rows(1, True)
    yield from hot_rows(4, False)


def ratio_to_neighbours(measure, *conditions, rounds):
    """For each condition, the median of its result over the mean of those alone on either side."""
    ratios = [[] for _ in conditions]
    before = measure()
    for _ in range(rounds):
        for condition, results in zip(conditions, ratios):
            with condition():
                result = measure()
            after = measure()
            results.append(2 * result / (before + after))
            before = after
    return [statistics.median(results) for results in ratios]


def redis_has_debug_info():
    server = shutil.which("redis-server")
    return server and ".debug_info" in support.run(["eu-readelf", "-S", server]).stdout


def busy_redis():
    title = "Redis, `attach -f call --slower-than 10ms --label`: throughput"
    if not redis_has_debug_info():
        advice = "`micromamba create -p DIR -c conda-forge redis-server`, and put DIR/bin in PATH"
        yield title, f"needs a Redis with debug info: {advice}", "at least 0.9x", False
        return
    client = ["redis-cli", "-s", "redis.sock"]
    options = ["--port", "0", "--unixsocket", "redis.sock", "--save", "", "--logfile", "/dev/null"]
    options += ["--enable-debug-command", "local", "--slowlog-log-slower-than", "10000"]
    logged, found = [], []

    def commands_done():
        stats = succeed([*client, "info", "stats"])
        return int(re.search(r"total_commands_processed:(\d+)", stats)[1])

    def throughput():
        first, began = commands_done(), time.monotonic()
        with started([*client, "-r", "16", "-i", "0.25", "keys", "no-such*"]) as keys:
            keys.communicate(timeout=60)
        return (commands_done() - first) / (time.monotonic() - began)

    @contextlib.contextmanager
    def sampled():
        label = ["--label", "c->cmd->fullname"]
        with attached("-f", "call", "--slower-than", "10ms", *label, str(server.pid)):
            succeed([*client, "slowlog", "reset"])
            yield
            log = json.loads(succeed([*client, "--json", "slowlog", "get", "100"]))
        logged.extend(entry[3][0].lower() for entry in log)
        report = support.json_report(RELEASE)
        names = [row["name"] for row in report["label_groups"] for _ in range(row["calls_seen"])]
        found.extend(names + [None] * (report["scope"]["calls_seen"] - len(names)))

    with started(["redis-server", *options], **QUIET) as server:
        while "PONG" not in support.run([*client, "ping"]).stdout:
            assert server.poll() is None
            time.sleep(0.1)
        succeed([*client, "debug", "populate", "300000"])
        load = ["redis-benchmark", "-s", "redis.sock", "-t", "get", "-l", "--csv"]
        with started(load, **QUIET):
            peers = [lambda: under_perf(server.pid)] * perf_runs()
            ours, *perf = ratio_to_neighbours(throughput, sampled, *peers, rounds=5)
    yield title, f"{ours:.2f}x", "at least 0.9x", ours >= 0.9
    common = sum(min(logged.count(name), found.count(name)) for name in set(logged))
    yield (
        "the calls in its SLOWLOG",
        f"{common} of {len(logged)} named, {found.count(None)} without a label, "
        f"{len(found) - common - found.count(None)} others",
        "the same",
        common == len(logged) == len(found),
    )
    yield perf_row(lambda: f"throughput {perf[0]:.2f}x")


@contextlib.contextmanager
def postgres(programs):
    """Yields the postmaster's id. It refuses to run as root."""
    user = {"user": "nobody"} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        data = f"{folder}/data"
        succeed([programs / "initdb", "-A", "trust", "-U", "bench", data], cwd=folder, **user)
        options = ["-D", data, "-k", folder, "-c", "listen_addresses="]
        os.environ.update(PGHOST=folder, PGUSER="bench", PGDATABASE="postgres")
        with started([programs / "postgres", *options], cwd=folder, **QUIET, **user) as server:
            while support.run([programs / "pg_isready"]).returncode:
                assert server.poll() is None
                time.sleep(0.1)
            succeed([programs / "pgbench", "-i", "-s", "4"])
            yield server.pid
            server.send_signal(signal.SIGINT)
            server.wait(60)


def busy_postgres():
    title = "PostgreSQL under pgbench, by the recipe: throughput"
    servers = sorted(glob.glob("/usr/lib/postgresql/*/bin/postgres"))
    if not servers:
        yield title, "needs `apt-get install postgresql`", "at least 0.85x", False
        return
    programs = pathlib.Path(servers[-1]).parent
    pgbench = [programs / "pgbench", "-n"]
    is_sampled, named = [], []

    def throughput():
        slow = ["sh", "-c", 'while sleep 0.9; do "$0" -c "$1"; done', programs / "psql", SLOW_QUERY]
        with started(slow):
            output = succeed([*pgbench, "-c", "4", "-T", "30" if is_sampled else "10"])
        return float(re.search(r"tps = ([\d.]+)", output)[1])

    def connection_time():
        output = succeed([*pgbench, "-C", "-S", "-t", "200"])
        return float(re.search(r"connection time = ([\d.]+)", output)[1])

    @contextlib.contextmanager
    def sampled():
        is_sampled.append(True)
        with attached(*POSTGRES_RECIPE, str(server)):
            yield
        is_sampled.clear()
        groups = support.json_report(RELEASE)["label_groups"]
        named.append(any("pg_sleep" in group["name"] for group in groups))

    with postgres(programs) as server:
        (ours,) = ratio_to_neighbours(throughput, sampled, rounds=10)
        yield title, f"{ours:.2f}x", "at least 0.85x", ours >= 0.85
        yield "a query of 100 ms named", f"in {sum(named)} runs of 10", "nine", sum(named) >= 9
        (ours,) = ratio_to_neighbours(connection_time, sampled, rounds=5)
        yield "a new connection", f"{ours:.2f}x", "at most 1.5x", ours <= 1.5

        def by_perf():
            ratios = [
                ratio_to_neighbours(measure, lambda: under_perf(server), rounds=2)[0]
                for measure in (throughput, connection_time)
            ]
            return "throughput {:.2f}x, a new connection {:.2f}x".format(*ratios)

        yield perf_row(by_perf)
