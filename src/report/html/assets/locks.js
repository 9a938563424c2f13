// The lock lines of a stack. lock_lines.cpp does the same for the terminal.
"use strict";

/**
 * What several threads say under one frame about objects of one class.
 * @typedef {{frame: number | null, verb: string, type: string, ids: Set<string>, threads: Set<number>,
 *   matches: boolean}} StackLock
 */

/**
 * @param {ThreadList} listing
 * @param {Choice} choice
 * @param {{thread: number, seen: Appearance}[]} samples They have one stack.
 * @returns {StackLock[]}
 */
function stackLocks(listing, choice, samples) {
  /** @type {Map<string, StackLock>} */
  const locks = new Map();
  for (const { thread, seen } of samples) {
    // A thread may hold two locks of one class in one frame, and each keeps its line.
    /** @type {Map<string, number>} */
    const repeats = new Map();
    for (const line of seen[5]) {
      const [frame, verb, id, type] = listing.locks[line];
      const alike = `${frame} ${verb} ${type}`;
      repeats.set(alike, (repeats.get(alike) ?? 0) + 1);
      const key = `${alike} ${repeats.get(alike)}`;
      const lock = locks.get(key) ?? { frame, verb, type, ids: new Set(), threads: new Set(), matches: false };
      locks.set(key, lock);
      if (id !== "") lock.ids.add(id);
      lock.threads.add(thread);
      lock.matches ||= choice.lockMatches[line];
    }
  }
  return [...locks.values()];
}

/**
 * "- locked <0xfc6c0e20> (a shop.Cart)". The address leads to all the threads that hold or want the lock.
 * @param {string} process
 * @param {StackLock} lock
 */
function lockText(process, { verb, type, ids, matches }) {
  const text = make(matches ? "mark" : "span", {}, `- ${verb}`);
  const [id] = ids;
  if (ids.size === 1) text.append(" <", make("a", { href: `#${process}-threads?q=${id}&dump=all` }, id), ">");
  if (ids.size > 1) text.append(` <${numeral(ids.size)} addresses>`);
  if (type !== "") text.append(` ${type}`);
  return text;
}
