"""Measures dumpdiag beside grep, and how its time grows. docs/performance.md explains the rows."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import workloads

# name: (workload, size, the most time as a multiple of the other tool's, the most memory in MB); None for no aim
TARGETS = {
    "threads": (workloads.many_threads, 20000, 1.5, 100),
    "congested": (workloads.congested_threads, 20000, 2, 100),
    "ticket": (workloads.ticket, None, 5, 25),
    "series": (workloads.product_series, 1000, None, None),
    "log": (workloads.log_with_dumps, 1000, 2, 50),
    "triage": (workloads.tickets, 1000, 1.5, 100),
    "go": (workloads.many_goroutines, 100000, 3, 300),
    "gdb": (workloads.gdb_threads, 5000, 2, 100),
}
OTHERS = {
    "triage": ["grep", "-rc", "Thread.State"],
    "go": ["grep", "-c", "goroutine"],
    "gdb": ["grep", "-c", "^Thread"],
}
# name: (workload, the larger size)
GROWTH = {
    "more-threads": (workloads.many_threads, 20000),
    "more-dumps": (workloads.many_dumps, 500),
    "more-stacks": (workloads.distinct_stacks, 20000),
    "more-pools": (workloads.many_pools, 5000),
    "more-locks": (workloads.many_locks, 20000),
    "longer-chain": (workloads.lock_chain, 50000),
    "more-virtual": (workloads.virtual_threads, 500000),
}
MOST_GROWTH = 12


class Bench:
    def __init__(self, program, folder):
        self.program = program
        self.folder = folder

    def paths(self, workload, size):
        folder = self.folder / f"{workload.__name__}-{size}"
        done = folder.with_suffix(".done")
        if not done.exists() or done.stat().st_mtime < Path(workloads.__file__).stat().st_mtime:
            subprocess.run(["rm", "-rf", folder], check=True)
            folder.mkdir(parents=True)
            workload(folder, *([size] if size else []))
            done.touch()
        return sorted(str(path.relative_to(self.folder)) for path in folder.iterdir())

    def seconds(self, *commands):
        results = self.folder / "hyperfine.json"
        # grep stops at the first match if its output is /dev/null.
        subprocess.run(
            ["hyperfine", "--shell=none", "--output=pipe", "--style=none", "--warmup=1", "--min-runs=5"]
            + [f"--export-json={results}"]
            + [shlex.join(command) for command in commands],
            check=True,
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
        )
        return [result["median"] for result in json.loads(results.read_text())["results"]]

    def megabytes(self, command):
        # A child of this process would start with this one's peak.
        report = self.folder / "time.txt"
        subprocess.run(["time", "-f", "%M", "-o", report, *command], check=True, cwd=self.folder, capture_output=True)
        return int(report.read_text()) * 1024 / 1e6

    def target(self, name):
        workload, size, most_ratio, most_mb = TARGETS[name]
        paths = self.paths(workload, size)
        ours = [self.program, "triage" if name == "triage" else "analyze", *paths]
        other = OTHERS.get(name, ["grep", "-c", "Thread.State"])
        our_time, other_time = self.seconds(ours, other + paths)
        ratio, memory = our_time / other_time, self.megabytes(ours)
        figures = f"{our_time * 1000:7.1f} ms, {ratio:5.2f} x grep's {other_time * 1000:.1f} ms, {memory:.0f} MB"
        if most_ratio is None:
            return figures, True
        return f"{figures} (at most {most_ratio} x and {most_mb} MB)", ratio <= most_ratio and memory <= most_mb

    def growth(self, name):
        workload, size = GROWTH[name]
        commands = [[self.program, "analyze", *self.paths(workload, each)] for each in (size // 10, size)]
        small, large = self.seconds(*commands)
        figures = (
            f"{large * 1000:7.1f} ms for {size}, {large / small:.1f} x that for {size // 10} "
            f"(at most {MOST_GROWTH} x), {self.megabytes(commands[1]):.0f} MB"
        )
        return figures, large / small <= MOST_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path, help="where to keep the workloads, which take 3 GB")
    parser.add_argument("rows", nargs="*", help=f"default: all of {', '.join([*TARGETS, *GROWTH])}")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - {*TARGETS, *GROWTH}:
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    os.environ["LC_ALL"] = "C"
    bench = Bench(str(arguments.program.resolve()), arguments.folder.resolve())
    all_met = True
    for name in arguments.rows or [*TARGETS, *GROWTH]:
        figures, is_met = bench.target(name) if name in TARGETS else bench.growth(name)
        print(f"{'met   ' if is_met else 'MISSED'} {name:13}{figures}", flush=True)
        all_met = all_met and is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
