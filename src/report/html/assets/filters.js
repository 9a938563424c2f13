// The controls that choose among a process's threads.
"use strict";

class Filters {
  /** A menu of more is slow to open and no use. A link or a search still leads to any stage. */
  static MOST_STAGES = 200;
  static STATES = ["runnable", "blocked", "waiting", "timed-waiting", "new", "terminated", "unknown"];

  /**
   * @param {HTMLElement} element
   * @param {ThreadList} listing
   */
  constructor(element, listing) {
    this.element = element;
    this.listing = listing;
    this.text = elementIn(element, "[name=text]", HTMLInputElement);
    this.stage = elementIn(element, "[name=stage]", HTMLSelectElement);
    this.state = elementIn(element, "[name=state]", HTMLSelectElement);
    this.dump = elementIn(element, "[name=dump]", HTMLSelectElement);
    this.activities = [...element.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
    // At first a long series is seen in its incident, and idle threads are left out unless there are no others.
    this.firstDumps = listing.incident ? "incident" : "all";
    const isAllIdle = listing.groups.every((group) => group.activity === "idle");
    this.firstActivities = isAllIdle ? "working,waiting,idle" : "working,waiting";
    this.fillMenus();
    this.restore({});
  }

  fillMenus() {
    const { files, firstDump, incident, stages, threads } = this.listing;
    const sizes = stages.map(() => 0);
    const states = new Set();
    for (const { stage, seen } of threads) {
      sizes[stage] += 1;
      for (const appearance of seen) states.add(appearance[3]);
    }
    const largest = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, Filters.MOST_STAGES);
    for (const stage of largest) this.stage.add(new Option(stages[stage], settingOf([stage])));
    for (const state of Filters.STATES.filter((each) => states.has(each)))
      this.state.add(new Option(stateText(state) || "not stated", state));
    this.state.hidden = states.size === 1 && states.has("unknown");
    if (incident) this.dump.add(new Option(`Incident: ${dumpsText(this.listing, incident)}`, "incident"));
    files.forEach((_, dump) => this.dump.add(new Option(`Dump ${dump + firstDump}`, String(dump + firstDump))));
    this.dump.hidden = files.length === 1;
  }

  checkedActivities() {
    return this.activities.filter((box) => box.checked).map((box) => box.value);
  }

  /** @returns {Filter} */
  read() {
    const { firstDump, incident } = this.listing;
    const dump = Number(this.dump.value) - firstDump;
    const single = Number.isNaN(dump) ? null : { start: dump, end: dump + 1 };
    return {
      search: new Search(this.text.value),
      stage: indexesIn(this.stage.value)[0] ?? null,
      state: this.state.value,
      dumps: this.dump.value === "incident" ? incident : single,
      activities: new Set(this.checkedActivities()),
    };
  }

  /** @returns {Settings} */
  describe() {
    const activity = this.checkedActivities().join(",") || "none";
    return {
      q: this.text.value,
      stage: this.stage.value,
      state: this.state.value,
      dump: this.dump.value === this.firstDumps ? "" : this.dump.value,
      activity: activity === this.firstActivities ? "" : activity,
    };
  }

  /** @param {Settings} settings */
  restore({ q = "", stage, state, dump, activity = this.firstActivities }) {
    this.text.value = q;
    this.stage.value = this.state.value = "";
    this.dump.value = this.firstDumps;
    const name = this.listing.stages[indexesIn(stage)[0]];
    if (name !== undefined && ![...this.stage.options].some(({ value }) => value === stage))
      this.stage.add(new Option(name, stage));
    chooseIn(this.stage, stage);
    chooseIn(this.state, state);
    chooseIn(this.dump, dump);
    for (const box of this.activities) box.checked = activity.split(",").includes(box.value);
  }

  /** Lets every activity and every dump pass. */
  widen() {
    for (const box of this.activities) box.checked = true;
    this.dump.value = "all";
  }
}
