// Threads with an equal stack. A group's stack and threads are drawn only when it is opened.
"use strict";

class Groups {
  static ROWS = 20;
  /** The rest are a search away, and the timeline has pages of them. */
  static MOST_NAMES = 12;
  /** More counts than these no longer read at a glance. */
  static MOST_COUNTS = 8;

  /**
   * @param {HTMLElement} section
   * @param {string} process
   * @param {ThreadList} listing
   */
  constructor(section, process, listing) {
    this.process = process;
    this.listing = listing;
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {{group: number, thread: number} | null} */
    this.followed = null;
    this.list = make("div");
    /** @type {Pager<Tally>} */
    this.pager = new Pager("groups", Groups.ROWS, (tallies) =>
      this.list.replaceChildren(...tallies.map((tally) => this.entry(tally))),
    );
    elementIn(section, ".card", HTMLElement).append(this.list, this.pager.element);
  }

  /** @param {Choice} choice */
  show(choice) {
    this.choice = choice;
    this.followed = null;
    this.pager.show(choice.tallies);
    if (choice.tallies.length === 1) this.open(choice.tallies[0].group);
  }

  /**
   * Returns the group's element, if it is on this page.
   * @param {number} group
   */
  open(group) {
    const details = this.list.querySelector(`[data-group="${group}"]`);
    const tally = details && this.pager.items.find((each) => each.group === group);
    if (!(details instanceof HTMLDetailsElement) || !tally) return null;
    details.open = true;
    if (details.children.length === 1 && this.choice) details.append(this.body(tally, this.choice));
    return details;
  }

  /**
   * Opens a group and goes to it. Returns false if the filters hide it, or hide the thread in it.
   * @param {number} group
   * @param {number | undefined} thread
   */
  reveal(group, thread) {
    const index = this.pager.items.findIndex((tally) => tally.group === group);
    if (index < 0 || (thread !== undefined && !this.pager.items[index].threads.includes(thread))) return false;
    this.followed = thread === undefined ? null : { group, thread };
    this.pager.show(this.pager.items, index);
    const summary = this.open(group)?.querySelector("summary");
    summary?.scrollIntoView();
    summary?.focus({ preventScroll: true });
    return true;
  }

  /** @returns {Settings} */
  describe() {
    const open = [...this.list.querySelectorAll(".group[open]")].map((each) => Number(each.getAttribute("data-group")));
    const { followed } = this;
    return {
      groups: this.pager.describe(),
      open: settingOf(open),
      thread: followed && open.includes(followed.group) ? settingOf([followed.group, followed.thread]) : "",
    };
  }

  /** @param {Settings} settings */
  restore(settings) {
    const [group, thread] = indexesIn(settings.thread);
    this.followed = this.listing.threads[thread] ? { group, thread } : null;
    this.pager.restore(settings.groups);
    const isAlone = this.pager.items.length === 1;
    for (const each of isAlone ? [this.pager.items[0].group] : indexesIn(settings.open)) this.open(each);
  }

  /** @param {string} text */
  marked(text) {
    return this.choice?.filter.search.marked(text) ?? [text];
  }

  /** @param {Tally} tally */
  entry(tally) {
    const tone = tally.isCulprit ? "culprit" : this.listing.groups[tally.group].activity;
    const attributes = { class: `group ${tone}`, "data-group": String(tally.group) };
    const details = make("details", attributes, this.summary(tally, tone));
    details.addEventListener("toggle", () => details.isConnected && details.open && this.open(tally.group));
    return details;
  }

  /**
   * @param {Tally} tally
   * @param {string} tone
   */
  summary(tally, tone) {
    const { frames, groups, stages } = this.listing;
    const { detail, stack } = groups[tally.group];
    const [[stage], ...otherStages] = [...tally.stages].sort((a, b) => b[1] - a[1]);
    const site = frames[stack.find((frame) => frames[frame].origin === "application") ?? stack[0]];
    const where = make("span", { class: "note" }, ...this.marked(stages[stage]));
    if (otherStages.length > 0) where.append(` and ${counted(otherStages.length, "more stage")}`);
    if (site) where.append(" · ", make("code", {}, ...this.marked(site.text.replace(site.name, () => site.short))));

    const size = make("span", { class: "size" }, make("b", {}, counted(tally.threads.length, this.listing.noun)), " ");
    const range = this.choice?.filter.dumps;
    const counts = tally.counts.slice(range?.start, range?.end);
    if (counts.length > 1) {
      const present = `in ${counts.filter(Boolean).length} of ${counts.length} dumps`;
      const each = `by dump ${counts.map(numeral).join(" · ")}`;
      size.append(make("span", { class: "note" }, counts.length > Groups.MOST_COUNTS ? present : each));
    }
    const doing = make("strong", {}, ...this.marked(detail));
    return make(
      "summary",
      {},
      make("span", { class: "number" }, `#${tally.group + 1}`),
      make("span", {}, doing, " ", make("span", { class: "tag" }, tone), where),
      size,
    );
  }

  /**
   * @param {Tally} tally
   * @param {Choice} choice
   */
  body(tally, choice) {
    const { threads } = this.listing;
    const chosen = this.followed?.group === tally.group ? this.followed.thread : undefined;
    const members = make("ul", { class: "members", "aria-label": "Threads" });
    for (const thread of tally.threads.slice(0, Groups.MOST_NAMES)) {
      const href = addressOf(this.process, tally.group, thread);
      const link = make("a", { href }, ...this.marked(threads[thread].name));
      if (thread === chosen) link.ariaCurrent = "true";
      members.append(make("li", {}, link));
    }
    const unnamed = tally.threads.length - Groups.MOST_NAMES;
    if (unnamed > 0) members.append(make("li", { class: "note" }, `and ${numeral(unnamed)} more`));

    const body = make("div", { class: "group-body" }, members);
    if (chosen !== undefined) body.append(this.history(chosen, choice));
    const samples = (chosen === undefined ? tally.threads : [chosen]).flatMap((thread) =>
      choice.passing(thread).flatMap((seen) => (seen[1] === tally.group ? [{ thread, seen }] : [])),
    );
    const stack = this.stack(tally.group, choice, samples);
    if (stack.hasChildNodes()) body.append(stack);
    return body;
  }

  /**
   * @param {number} group
   * @param {Choice} choice
   * @param {{thread: number, seen: Appearance}[]} samples Whose lock lines it has.
   */
  stack(group, choice, samples) {
    const { frames, groups } = this.listing;
    const locks = stackLocks(this.listing, choice, samples);
    const size = new Set(samples.map(({ thread }) => thread)).size;
    const stack = make("ol", { class: "stack" });
    const addLocks = (/** @type {number | null} */ place) => {
      for (const lock of locks.filter(({ frame }) => frame === place)) {
        const share =
          lock.threads.size < size ? `, in ${numeral(lock.threads.size)} of ${counted(size, "thread")}` : "";
        stack.append(make("li", { class: "lock" }, lockText(this.process, lock), share));
      }
    };
    groups[group].stack.forEach((frame, place) => {
      const { origin, text } = frames[frame];
      stack.append(make("li", { class: origin }, ...(choice.frameMatches[frame] ? this.marked(text) : [text])));
      addLocks(place);
    });
    addLocks(null);
    return stack;
  }

  /**
   * One thread, dump by dump.
   * @param {number} index
   * @param {Choice} choice
   */
  history(index, choice) {
    const { name, id, nativeId, seen } = this.listing.threads[index];
    const ids = [id && `id ${id}`, nativeId && nativeId !== id && `native id ${nativeId}`].filter(Boolean).join(", ");
    const titles = ["Dump", "Doing", "State", "CPU used"].map((title) => make("th", { scope: "col" }, title));
    const rows = make("tbody");
    for (const appearance of seen) rows.append(this.historyRow(index, appearance, choice));
    // Many formats give no states, or no CPU times.
    for (const column of [2, 3]) {
      const cells = [...rows.rows].map((row) => row.cells[column]);
      if (cells.every((cell) => cell.textContent === ""))
        for (const cell of [titles[column], ...cells]) cell.hidden = true;
    }
    const caption = make("caption", {}, make("strong", {}, name), make("span", { class: "note" }, ids));
    const table = make("table", {}, caption, make("thead", {}, make("tr", {}, ...titles)), rows);
    return make("div", { class: "history scroll" }, table);
  }

  /**
   * @param {number} thread
   * @param {Appearance} appearance
   * @param {Choice} choice
   */
  historyRow(thread, appearance, choice) {
    const [dump, group, line, state, , , cpuUsed, cpuPercent, waitsOn, proven, newName] = appearance;
    const { files, groups, threads } = this.listing;
    const link = make("a", { href: addressOf(this.process, group, thread) }, `#${group + 1}`);
    const doing = make("td", { class: "wraps" }, link, ` ${groups[group].detail}`);
    if (newName) doing.append(`, as ${newName}`);
    if (typeof waitsOn === "number") {
      const releaser = threads[waitsOn];
      const itsGroup = (releaser.seen.find((each) => each[0] === dump) ?? releaser.seen[0])[1];
      const itsLink = make("a", { href: addressOf(this.process, itsGroup, waitsOn) }, releaser.name);
      doing.append(make("span", { class: "note" }, "waits for ", itsLink, proven ? " (proven)" : " (inferred)"));
    }
    for (const lock of stackLocks(this.listing, choice, [{ thread, seen: appearance }]))
      doing.append(make("code", { class: "note" }, lockText(this.process, lock)));
    const cpu = [];
    if (typeof cpuUsed === "number") cpu.push(durationText(cpuUsed));
    if (typeof cpuPercent === "number") cpu.push(`${cpuPercent.toFixed(0)}%`);
    const place = make("th", { scope: "row" }, make("code", {}, `${files[dump]}:${line}`));
    return make("tr", {}, place, doing, make("td", {}, stateText(state)), make("td", {}, cpu.join(", ")));
  }
}
