// Thread dumps that no sample has: very large ones, and ones with awkward names.
"use strict";

const SERVLET = ["javax.servlet.http.HttpServlet.service(HttpServlet.java:790)"];
const POOL = [
  "java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)",
  "java.lang.Thread.run(Thread.java:840)",
];
const QUERY = [
  "sun.nio.ch.Net.poll(Native Method)",
  "sun.nio.ch.NioSocketImpl.read(NioSocketImpl.java:350)",
  "org.postgresql.jdbc.PgPreparedStatement.executeQuery(PgPreparedStatement.java:134)",
];

/** `threads` have a name, a state, and lines that are frames or, with a dash, locks. */
function dumpOf(threads, second) {
  const entries = threads.map(({ name, state, lines }, index) => {
    const id = (index + 16).toString(16);
    const times = `cpu=${(index % 97) * second}.25ms elapsed=${100 + second}.00s`;
    const ids = `tid=0x00007f00${id.padStart(8, "0")} nid=0x58${id}`;
    const header = `"${name}" #${index + 16} prio=5 os_prio=0 ${times} ${ids} runnable  [0x${id}]`;
    const body = lines.map((line) => (line.startsWith("- ") ? `\t${line}\n` : `\tat ${line}\n`)).join("");
    return `${header}\n   java.lang.Thread.State: ${state}\n${body}\n`;
  });
  const time = new Date(Date.UTC(2026, 0, 5, 10, 0, 10 + second)).toISOString().replace("T", " ").slice(0, 19);
  return (
    `${time}\nFull thread dump OpenJDK 64-Bit Server VM (17.0.9+9 mixed mode):\n\n` +
    `${entries.join("")}JNI global refs: 5, weak refs: 0\n\n`
  );
}

/**
 * The first thread queries under a monitor, and all the others wait for it.
 * `nameOf` gives each thread's name, and `callersOf` its frames between the locking method and the servlet.
 */
function queuedThreads(count, nameOf, callersOf) {
  return Array.from({ length: count }, (_, index) => {
    const monitor = "<0x00000000c0000010> (a shop.Cart)";
    const top =
      index === 0
        ? [...QUERY, "shop.Cart.total(Cart.java:12)", `- locked ${monitor}`]
        : ["shop.Cart.total(Cart.java:10)", `- waiting to lock ${monitor}`];
    const state = index === 0 ? "RUNNABLE" : "BLOCKED (on object monitor)";
    return { name: nameOf(index), state, lines: [...top, ...callersOf(index), ...SERVLET, ...POOL] };
  });
}

function idleThread(name) {
  const lines = [
    "jdk.internal.misc.Unsafe.park(java.base@11.0.11/Native Method)",
    "- parking to wait for  <0x00000000d0000020> (a java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionObject)",
    "java.util.concurrent.LinkedBlockingQueue.take(java.base@11.0.11/LinkedBlockingQueue.java:433)",
    "java.util.concurrent.ThreadPoolExecutor.getTask(java.base@11.0.11/ThreadPoolExecutor.java:1054)",
  ];
  return { name, state: "WAITING (parking)", lines: [...lines, ...POOL] };
}

/** Three dumps of `queuedThreads`. */
function convoy(count, nameOf, callersOf) {
  const threads = queuedThreads(count, nameOf, callersOf);
  return [0, 5, 10].map((second) => dumpOf(threads, second)).join("");
}

/** A convoy with a thread for each of `callers`, named web-0 and so on, and after them an idle one, "spare". */
function mixture(callers) {
  const busy = queuedThreads(
    callers.length,
    (index) => `web-${index}`,
    (index) => callers[index],
  );
  return [0, 5, 10].map((second) => dumpOf([...busy, idleThread("spare")], second)).join("");
}

/** `count` dumps of a pool that is idle, except for a convoy from dump `first` to dump `last`. */
function episode(count, first, last) {
  const busy = queuedThreads(
    9,
    (index) => `web-${index}`,
    () => [],
  );
  const idle = busy.map(({ name }) => idleThread(name));
  const dumpAt = (_, index) => dumpOf(first <= index + 1 && index < last ? busy : idle, index * 5);
  return Array.from({ length: count }, dumpAt).join("");
}

/** A convoy of 20,000 threads in 40 pools, on `stacks` different stacks of 30 frames or so. */
function crowd(stacks) {
  const layers = Array.from(
    { length: 24 },
    (_, layer) => `shop.web.Layer${layer}.pass(Layer${layer}.java:${layer + 1})`,
  );
  const callersOf = (index) => {
    const kind = index % stacks;
    return [`shop.Step${kind}.run(Step.java:7)`, `shop.Flow${kind % 50}.run(Flow.java:9)`, ...layers];
  };
  return convoy(20_000, (index) => `pool-${(index % 40) + 1}-thread-${index + 1}`, callersOf);
}

module.exports = { convoy, crowd, episode, mixture };
