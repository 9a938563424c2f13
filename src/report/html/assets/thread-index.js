// One process's threads, as thread list_data.cpp writes them, and the part of them that passes the reader's filters.
"use strict";

/**
 * @typedef {"idle" | "waiting" | "working"} Activity
 * @typedef {{text: string, name: string, short: string, origin: "application" | "library" | "runtime"}} Frame
 * @typedef {{activity: Activity, detail: string, stack: number[], telling: number[]}} Group
 *   `stack` has frames, innermost first, and `telling` has places in it.
 * @typedef {[frame: number | null, verb: string, id: string, type: string]} LockLine
 * @typedef {[dump: number, group: number, line: number, state: string, part: "" | "victim" | "culprit",
 *   locks: number[], cpuUsed?: number | null, cpuPercent?: number | null, waitsOn?: number | null,
 *   proven?: boolean | null, newName?: string]} Appearance
 * @typedef {{name: string, id: string, nativeId: string, address?: string, stage: number, cpu: number | null,
 *   seen: Appearance[]}} Thread
 * @typedef {{start: number, end: number}} DumpRange
 * @typedef {{noun: string, firstDump: number, seconds: number[], files: string[], bands: DumpRange[],
 *   openingBand: number, incident: DumpRange | null, stages: string[], frames: Frame[], groups: Group[], locks: LockLine[],
 *   threads: Thread[]}} ThreadList
 *
 * @typedef {{search: Search, stage: number | null, state: string, dumps: DumpRange | null,
 *   activities: Set<string>}} Filter
 * @typedef {{group: number, threads: number[], counts: number[], stages: Map<number, number>,
 *   isCulprit: boolean}} Tally
 *   `counts` is by dump, and `stages` has the count for each stage over all dumps.
 * @typedef {object} Choice
 * @property {Filter} filter
 * @property {number[]} threads
 * @property {Tally[]} tallies
 * @property {Record<Activity, number>} byActivity How many threads would pass with just that activity.
 * @property {boolean} hasHiddenMatches Whether some would pass in another activity or dump.
 * @property {boolean[]} frameMatches Which frames the search finds; none if it is empty.
 * @property {boolean[]} lockMatches The same for lock lines.
 * @property {(thread: number) => Appearance[]} passing
 */

/** Answers filters. It lowers the case of all text once, so that a keystroke costs one pass. */
class ThreadIndex {
  /** @param {ThreadList} listing */
  constructor(listing) {
    this.listing = listing;
    this.frameTexts = listing.frames.map((frame) => `${frame.text.toLowerCase()}\n`);
    this.lockTexts = listing.locks.map(([, verb, id, type]) => `- ${verb} <${id}> ${type}`.toLowerCase());
    this.details = listing.groups.map((group) => group.detail.toLowerCase());
    this.threadTexts = listing.threads.map((thread) => {
      const newNames = thread.seen.map((appearance) => appearance[10] ?? "");
      return [thread.name, listing.stages[thread.stage], ...newNames].join("\n").toLowerCase();
    });
  }

  /**
   * `judge` says how the search finds each of a thread's appearances.
   * @param {Search} search
   */
  match(search) {
    const { groups, locks, threads } = this.listing;
    const { text } = search;
    const frameMatches = this.frameTexts.map((each) => text !== "" && search.findsFrame(each));
    const lockIdMatches = locks.map(([, , id]) => search.findsId("lock", id));
    const lockMatches = this.lockTexts.map((each, line) => lockIdMatches[line] || (text !== "" && each.includes(text)));
    const groupMatches = groups.map(
      (group, index) => this.details[index].includes(text) || group.stack.some((frame) => frameMatches[frame]),
    );
    const judge = (/** @type {number} */ index) => {
      const { id, nativeId, address } = threads[index];
      const hasId =
        search.findsId("id", id) || search.findsId("native", nativeId) || search.findsId("address", address);
      const hasText = this.threadTexts[index].includes(text);
      return (/** @type {Appearance} */ [, group, , , , lines]) => {
        if (hasId || lines.some((line) => lockIdMatches[line])) return "id";
        return hasText || groupMatches[group] || lines.some((line) => lockMatches[line]) ? "text" : null;
      };
    };
    return { frameMatches, lockMatches, judge };
  }

  /**
   * @param {Filter} filter
   * @returns {Choice}
   */
  choose(filter) {
    const { groups, threads, files } = this.listing;
    const { frameMatches, lockMatches, judge } = this.match(filter.search);
    const { start, end } = filter.dumps ?? { start: 0, end: files.length };
    const byActivity = { idle: 0, waiting: 0, working: 0 };
    const lastCounted = { idle: -1, waiting: -1, working: -1 };
    let hasHiddenMatches = false;
    /** @type {Tally[]} */
    const tallies = new Array(groups.length);
    /** @type {Map<number, Appearance[]>} */
    const chosen = new Map();
    threads.forEach((thread, index) => {
      if (filter.stage !== null && thread.stage !== filter.stage) return;
      const howFound = judge(index);
      const passing = thread.seen.filter((appearance) => {
        const [dump, group, , state] = appearance;
        const found = (filter.state === "" || state === filter.state) && howFound(appearance);
        if (!found) return false;
        const { activity } = groups[group];
        const isInRange = start <= dump && dump < end;
        if (isInRange && lastCounted[activity] !== index) {
          byActivity[activity] += 1;
          lastCounted[activity] = index;
        }
        // Whoever gives an id wants that thread, idle or not.
        const passes = isInRange && (found === "id" || filter.activities.has(activity));
        hasHiddenMatches ||= !passes;
        return passes;
      });
      if (passing.length > 0) chosen.set(index, passing);
      for (const [dump, group, , , part] of passing) {
        tallies[group] ??= { group, threads: [], counts: files.map(() => 0), stages: new Map(), isCulprit: false };
        const tally = tallies[group];
        tally.counts[dump] += 1;
        tally.stages.set(thread.stage, (tally.stages.get(thread.stage) ?? 0) + 1);
        tally.isCulprit ||= part === "culprit";
        if (tally.threads.at(-1) !== index) tally.threads.push(index);
      }
    });
    return {
      filter,
      threads: [...chosen.keys()],
      tallies: tallies.filter(Boolean),
      byActivity,
      hasHiddenMatches,
      frameMatches,
      lockMatches,
      passing: (thread) => chosen.get(thread) ?? [],
    };
  }
}

/**
 * As a JVM writes it, which tells the state WAITING from the activity. Empty if the dump gives none.
 * @param {string} state
 */
function stateText(state) {
  return state === "unknown" ? "" : state.toUpperCase().replace("-", "_");
}

/** @param {number} milliseconds */
function durationText(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds >= 10 || milliseconds === 0 ? 0 : 2)} ms`;
}

/**
 * The class that colours an appearance.
 * @param {ThreadList} listing
 * @param {Appearance} appearance
 */
function toneOf(listing, [, group, , , part]) {
  return part === "culprit" ? part : listing.groups[group].activity;
}

/**
 * The address of a group, or of a thread in it, which analysis.js reads.
 * @param {string} process
 * @param {number} group
 * @param {number} [thread]
 */
function addressOf(process, group, thread) {
  return `#${process}-g${group + 1}${thread === undefined ? "" : `-t${thread + 1}`}`;
}

/**
 * Makes many controls one stop for the Tab key, and lets the arrow keys move among them.
 * @param {HTMLElement} container Its controls have a `tabindex`, which is 0 for one of them.
 * @param {(from: HTMLElement, key: string) => Element | null | undefined} neighbour
 */
function rove(container, neighbour) {
  container.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.hasAttribute("tabindex")) return;
    container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = event.target instanceof HTMLElement && neighbour(event.target, event.key);
    if (next instanceof HTMLElement) next.focus();
  });
}
