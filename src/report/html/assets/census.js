// One process's threads, as census_data.cpp writes them, and the part of them that passes the reader's filters.
"use strict";

/**
 * @typedef {"idle" | "waiting" | "working"} Activity
 * @typedef {{text: string, name: string, short: string, origin: "application" | "library" | "runtime"}} Frame
 * @typedef {{activity: Activity, detail: string, stack: number[], telling: number[]}} Group
 *   `stack` has frames, innermost first, and `telling` has places in it.
 * @typedef {[dump: number, group: number, line: number, state: string, part: "" | "victim" | "culprit",
 *   cpuUsed?: number | null, cpuPercent?: number | null, waitsOn?: number | null, proven?: boolean | null,
 *   newName?: string]} Appearance
 * @typedef {{name: string, id: string, nativeId: string, stage: number, cpu: number | null, seen: Appearance[]}} Thread
 * @typedef {{firstDump: number, seconds: number[], files: string[], stages: string[], frames: Frame[],
 *   groups: Group[], threads: Thread[]}} Census
 *
 * @typedef {{text: string, stage: number | null, dump: number | null, activities: Set<string>}} Filter
 *   `text` is in lower case.
 * @typedef {{group: number, threads: number[], counts: number[], stages: Map<number, number>,
 *   isCulprit: boolean}} Tally
 *   `counts` is by dump, and `stages` has the count for each stage over all dumps.
 * @typedef {{filter: Filter, threads: number[], tallies: Tally[], byActivity: Record<Activity, number>}} Choice
 *   `byActivity` counts the threads that would pass with just that activity.
 */

/** Answers filters. It lowers the case of all text once, so that a keystroke costs one pass. */
class CensusIndex {
  /** @param {Census} census */
  constructor(census) {
    this.census = census;
    this.frameTexts = census.frames.map((frame) => frame.text.toLowerCase());
    this.details = census.groups.map((group) => group.detail.toLowerCase());
    this.threadTexts = census.threads.map((thread) => {
      const newNames = thread.seen.map((appearance) => appearance[9] ?? "");
      return [thread.name, census.stages[thread.stage], ...newNames].join("\n").toLowerCase();
    });
  }

  /**
   * @param {Filter} filter
   * @returns {Choice}
   */
  choose(filter) {
    const { groups, threads, files } = this.census;
    const { text } = filter;
    // A dump has no space before a frame's parenthesis, and a frame may be pasted from one.
    const frameText = text.replace(/^at /, "").replace(/(?<=\S)\(/, " (");
    const frameMatches = this.frameTexts.map((each) => each.includes(frameText) || each.includes(text));
    const groupMatches = groups.map(
      (group, index) => this.details[index].includes(text) || group.stack.some((frame) => frameMatches[frame]),
    );

    /** @type {Choice} */
    const choice = { filter, threads: [], tallies: [], byActivity: { idle: 0, waiting: 0, working: 0 } };
    const lastCounted = { idle: -1, waiting: -1, working: -1 };
    /** @type {Tally[]} */
    const tallies = new Array(groups.length);
    threads.forEach((thread, index) => {
      if (filter.stage !== null && thread.stage !== filter.stage) return;
      const threadMatches = this.threadTexts[index].includes(text) || thread.id === text || thread.nativeId === text;
      for (const [dump, group, , , part] of thread.seen) {
        if ((filter.dump !== null && dump !== filter.dump) || !(threadMatches || groupMatches[group])) continue;
        const { activity } = groups[group];
        if (lastCounted[activity] !== index) choice.byActivity[activity] += 1;
        lastCounted[activity] = index;
        if (!filter.activities.has(activity)) continue;

        tallies[group] ??= { group, threads: [], counts: files.map(() => 0), stages: new Map(), isCulprit: false };
        const tally = tallies[group];
        tally.counts[dump] += 1;
        tally.stages.set(thread.stage, (tally.stages.get(thread.stage) ?? 0) + 1);
        tally.isCulprit ||= part === "culprit";
        if (tally.threads.at(-1) !== index) tally.threads.push(index);
        if (choice.threads.at(-1) !== index) choice.threads.push(index);
      }
    });
    choice.tallies = tallies.filter(Boolean);
    return choice;
  }
}

/** @param {number} milliseconds */
function durationText(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(1)} s`;
  return `${milliseconds.toFixed(milliseconds >= 10 || milliseconds === 0 ? 0 : 2)} ms`;
}

/**
 * The class that colours an appearance.
 * @param {Census} census
 * @param {Appearance} appearance
 */
function toneOf(census, [, group, , , part]) {
  return part === "culprit" ? part : census.groups[group].activity;
}

/**
 * The address of a group, or of a thread in it, which explorer.js reads.
 * @param {string} process
 * @param {number} group
 * @param {number} [thread]
 */
function addressOf(process, group, thread) {
  return `#${process}-g${group + 1}${thread === undefined ? "" : `-t${thread + 1}`}`;
}

/**
 * `text`, with the first match of the search marked.
 * @param {string} text
 * @param {Filter} filter
 */
function marked(text, filter) {
  const start = filter.text === "" ? -1 : text.toLowerCase().indexOf(filter.text);
  if (start < 0) return [text];
  const end = start + filter.text.length;
  return [text.slice(0, start), make("mark", {}, text.slice(start, end)), text.slice(end)];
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
