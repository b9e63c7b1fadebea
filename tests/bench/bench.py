"""Measures midstride beside its peers, and prints a table. Arguments choose groups by name."""

import os
import pathlib
import platform
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent.parent))

import costs  # noqa: E402
import reading  # noqa: E402
import servers  # noqa: E402
import support  # noqa: E402
import truth  # noqa: E402
import waits  # noqa: E402

GROUPS = {
    "shares": truth.shares,
    "ranges": truth.ranges,
    "call_times": truth.call_times,
    "stall": costs.stall,
    "events": costs.events,
    "strangers": costs.strangers,
    "slowdown": costs.slowdown,
    "attach": costs.attach,
    "redis": costs.redis,
    "hot": servers.hot,
    "busy_redis": servers.busy_redis,
    "busy_postgres": servers.busy_postgres,
    "blockers": waits.blockers,
    "blocked_calls": waits.blocked_calls,
    "starved": waits.starved,
    "idle_threads": waits.idle_threads,
    "turnaround": costs.turnaround,
    "memory": costs.memory,
    "views": reading.views,
    "merge": reading.merge,
    "diff": truth.diff,
    "reach": truth.reach,
}


def main():
    chosen = sys.argv[1:] or list(GROUPS)
    if not set(chosen) <= set(GROUPS):
        sys.exit(f"the groups are: {' '.join(GROUPS)}")
    gdb = support.run([support.GDB, "--version"]).stdout.splitlines()[0]
    print(f"{os.cpu_count()} CPUs, Linux {platform.release()}, {gdb}\n")
    print("| Measure | Result | Target | Met |\n|---|---|---|---|")
    # Not under /tmp, which may be in memory, where an fsync costs nothing.
    with tempfile.TemporaryDirectory(dir=support.BUILD) as folder:
        os.chdir(folder)
        for name in chosen:
            for measure, result, target, met in GROUPS[name]():
                verdict = "" if met is None else "yes" if met else "NO"
                print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
