"""Grows large inputs from the recordings in samples/. The same call always writes the same bytes."""

import itertools
import json
import re
import shutil
import tarfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
HEADER = re.compile(r'^"(.*?)\d*" #\d+ (.*?)tid=\S+ nid=\S+')
ADDRESS = re.compile(r"<0x00000000([0-9a-f]{8})>")
CLOCKS = re.compile(r"cpu=[\d.]+ms elapsed=[\d.]+s")
GOROUTINE = re.compile(r"goroutine (\d+)")
HEAP_ADDRESS = re.compile(r"0x[0-9a-f]{6}(?=[0-9a-f]{6}\b)")
POOL = (
    "\tat java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1149)\n"
    "\tat java.lang.Thread.run(Thread.java:750)\n"
)


def stamp(number):
    seconds = 5 * number
    return f"2026-01-01 {seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def renumbered(entry, number, pool=None):
    return HEADER.sub(
        lambda found: f'"{pool or found[1]}{1000 + number}" #{1000 + number} {found[2]}'
        f"tid=0x00007e{number:010x} nid={100000 + number:#x}",
        entry,
    )


class JvmSample:
    """One real dump, to which more threads can be added."""

    def __init__(self):
        text = (SAMPLES / "jetty-healthy" / "dump-1.txt").read_text()
        self.banner, self.rest = text.split("\n", 1)[1].split("\n\n", 1)
        entries = [entry + "\n\n" for entry in self.rest.split("\n\n") if entry.startswith('"qtp')]
        # Mostly deep stacks, at about 3 KB a thread.
        deep = [entry for entry in entries if len(entry) > 3000]
        idle = min(entries, key=len)
        self.entries = []
        for entry in deep * 4:
            self.entries.append(entry)
            while sum(map(len, self.entries)) > 3000 * len(self.entries):
                self.entries.append(idle)

    def copy(self, number, has_own_stack=False, pool=None):
        entry = renumbered(self.entries[number % len(self.entries)], number, pool)
        entry = ADDRESS.sub(lambda found: f"<0x{number + 1:08x}{found[1]}>", entry)
        if has_own_stack:
            lines = entry.splitlines(keepends=True)
            lines.insert(len(lines) // 2, f"\tat org.example.steps.Step{number}.apply(Step{number}.java:17)\n")
            entry = "".join(lines)
        return entry

    def dump(self, number, threads):
        return f"{stamp(number)}\n{self.banner}\n\n{threads}{self.rest}"

    def copies(self, count, own_every=10):
        return "".join(self.copy(number, number % own_every == 0) for number in range(count))


def write_series(folder, threads, dumps=3):
    sample = JvmSample()
    for number in range(dumps):
        (folder / f"dump-{number + 1}.txt").write_text(sample.dump(number, threads))


def many_threads(folder, count):
    write_series(folder, JvmSample().copies(count))


def congested_threads(folder, count):
    """The requests that wait behind a deadlock are copied, and go on waiting for the same locks."""
    for sample in sorted((SAMPLES / "jetty-deadlock").glob("dump-*.txt")):
        text = sample.read_text()
        start = text.index('"qtp')
        entries = re.findall(r'^"qtp.*?\n\n(?:   Locked ownable.*?\n\n)?', text, re.M | re.S)
        waiting = [entry for entry in entries if "com.acme" in entry and " tid=" in entry]
        with (folder / sample.name).open("w") as out:
            out.write(text[:start])
            out.writelines(renumbered(waiting[number % len(waiting)], number) for number in range(count))
            out.write(text[start:])


def product_series(folder, count):
    """A real Kafka broker's few dumps in turn, with a clock and CPU times that go on."""
    with tarfile.open(SAMPLES.parent / "tests/field/products/kafka-broker-slow-fsync/dumps.tar.xz") as archive:
        texts = [archive.extractfile(name).read().decode() for name in sorted(archive.getnames()) if "dump-" in name]
    for number in range(count):
        text = re.sub(r"^\d{4}-\S+ [\d:]+$", stamp(number), texts[number % len(texts)], count=1, flags=re.M)
        text = CLOCKS.sub(f"cpu={100.25 + 7 * number}ms elapsed={60 + 5 * number}.00s", text)
        (folder / f"dump-{number + 1}.txt").write_text(text)


def many_goroutines(folder, count):
    """A congested server: its connections' goroutines are copied, each with numbers and addresses of its own."""
    for sample in sorted((SAMPLES / "go-pool-exhausted").glob("dump-*.txt")):
        entries = sample.read_text().strip().split("\n\n")
        copied = [entry for entry in entries if "(*DB).conn(" in entry or "backgroundRead(" in entry]
        with (folder / sample.name).open("w") as out:
            out.writelines(entry + "\n\n" for entry in entries)
            for number in range(count - len(entries)):
                batch = number // len(copied) + 1
                entry = copied[number % len(copied)]
                entry = GOROUTINE.sub(lambda found: f"goroutine {int(found[1]) + 1000 * batch}", entry)
                out.write(HEAP_ADDRESS.sub(f"0x{0xC0000 + batch:x}", entry) + "\n\n")


def ticket(folder):
    write_series(folder, JvmSample().copies(34))


def tickets(folder, count):
    first = folder / "ticket-0"
    first.mkdir()
    ticket(first)
    for number in range(1, count):
        shutil.copytree(first, folder / f"ticket-{number}")


def log_with_dumps(folder, megabytes):
    sample = JvmSample()
    lines = "".join(
        f"2026-01-01 00:00:00,{number % 1000:03} INFO  [qtp-{number % 40}] o.e.shop.OrderService - "
        f"order {number * 7919} accepted for customer {number * 31 % 9973} in {number % 83} ms\n"
        + ("java.net.SocketTimeoutException: Read timed out\n" + POOL * 6 if number % 500 == 0 else "")
        for number in range(10000)
    )
    with open(folder / "server.log", "w") as log:
        for number in range(5):
            log.writelines(itertools.repeat(lines, megabytes * 1000000 // 5 // len(lines)))
            log.write(sample.dump(number, sample.copies(34)))


def gdb_threads(folder, count):
    text = (SAMPLES / "native-slow-reader" / "dump-1.txt").read_text()
    entries = [entry.split("\n[Inferior")[0] for entry in text.split("\n\n") if entry.startswith("Thread ")]
    # The commonest depth is that of the workers.
    depths = [entry.count("\n") for entry in entries]
    workers = [entry for entry in entries if entry.count("\n") == max(depths, key=depths.count)]
    for dump in range(3):
        copies = []
        for number in range(count - len(entries)):
            entry = workers[number % len(workers)]
            entry = re.sub(r"^Thread \d+(.*LWP )\d+", rf"Thread {100 + number}\g<1>{100000 + number}", entry)
            # Each thread's arguments point into its own stack.
            copies.append(re.sub(r"=0x7f[0-9a-f]{4}", f"=0x7e{number:04x}", entry) + "\n\n")
        start = text.index("\n\nThread ") + 2
        ending = f"[dump {dump + 1}]\n"
        (folder / f"dump-{dump + 1}.txt").write_text(text[:start] + "".join(copies) + text[start:] + ending)


def many_dumps(folder, count):
    write_series(folder, JvmSample().copies(34), count)


def distinct_stacks(folder, count):
    write_series(folder, JvmSample().copies(count, own_every=1))


def many_pools(folder, count):
    sample = JvmSample()

    def name(pool):
        return "".join(chr(ord("g") + int(digit)) for digit in str(pool)) + "-worker-"

    write_series(folder, "".join(sample.copy(number, pool=name(number // 4)) for number in range(4 * count)))


def lock_entry(number, holds, wants):
    state = "BLOCKED (on object monitor)" if wants else "RUNNABLE"
    top = "" if wants else "\tat java.io.FileDescriptor.sync(Native Method)\n"
    return (
        f'"link-{number}" #{1000 + number} prio=5 os_prio=0 tid=0x00007e{number:010x} nid={100000 + number:#x}\n'
        f"   java.lang.Thread.State: {state}\n{top}"
        "\tat org.example.Account.credit(Account.java:20)\n"
        + (f"\t- waiting to lock <0x{wants:016x}> (a org.example.Account)\n" if wants else "")
        + "\tat org.example.Account.transfer(Account.java:11)\n"
        + (f"\t- locked <0x{holds:016x}> (a org.example.Account)\n" if holds else "")
        + f"{POOL}\n"
    )


def lock_chain(folder, length):
    write_series(folder, "".join(lock_entry(number, number + 1, number) for number in range(length)))


def many_locks(folder, count):
    """Each has an owner and two waiters."""
    entries = []
    for lock in range(1, count + 1):
        entries += [lock_entry(3 * lock, lock, 0), lock_entry(3 * lock + 1, 0, lock), lock_entry(3 * lock + 2, 0, lock)]
    write_series(folder, "".join(entries))


def virtual_threads(folder, count):
    stack = [
        "java.base/java.lang.VirtualThread.park(VirtualThread.java:596)",
        "java.base/java.util.concurrent.locks.LockSupport.park(LockSupport.java:219)",
        "java.base/java.util.concurrent.Semaphore.acquire(Semaphore.java:318)",
        "org.example.Gate.pass(Gate.java:14)",
        "org.example.Visit.run(Visit.java:9)",
        "java.base/java.lang.VirtualThread.run(VirtualThread.java:329)",
    ]
    threads = [{"tid": str(100 + number), "name": "", "stack": stack} for number in range(count)]
    container = {"container": "<root>", "parent": None, "owner": None, "threads": threads, "threadCount": str(count)}
    dump = {"processId": "1", "time": "2026-01-01T00:00:00Z", "runtimeVersion": "21", "threadContainers": [container]}
    (folder / "dump-1.json").write_text(json.dumps({"threadDump": dump}, indent=2))
