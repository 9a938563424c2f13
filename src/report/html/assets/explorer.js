// Ties a process's filters to its three views.
"use strict";

class Explorer {
  /** @param {HTMLElement} article */
  constructor(article) {
    /** @type {ThreadList} */
    const listing = JSON.parse(elementIn(article, "script", HTMLScriptElement).text);
    this.listing = listing;
    this.index = new ThreadIndex(listing);
    this.root = elementIn(article, ".threads", HTMLElement);
    this.root.replaceChildren(fromTemplate("explorer"));

    const section = (/** @type {string} */ view) => {
      const element = elementIn(this.root, `[data-view=${view}]`, HTMLElement);
      element.id = `${article.id}-${view}`;
      elementIn(article, `.sections [href="#${element.id}"]`, HTMLElement).hidden = false;
      return element;
    };
    this.series = new Series(article, listing, () => this.timeline.redraw());
    /** @type {Timeline} */
    this.timeline = new Timeline(section("timeline"), article.id, listing, this.series);
    this.flame = new Flame(section("flame"), listing);
    this.groups = new Groups(section("groups"), article.id, listing);
    this.filters = new Filters(elementIn(this.root, ".filters", HTMLElement), listing);
    this.widen = elementIn(this.root, ".widen", HTMLButtonElement);

    this.filters.element.addEventListener("input", ({ target }) => {
      const { dumps } = this.update(target === this.filters.text);
      if (target === this.filters.dump && dumps) this.series.showDump(dumps.start);
      this.keepInView();
    });
    this.widen.addEventListener("click", () => {
      if (this.widen.value === "clear") this.filters.restore({});
      else this.filters.widen();
      this.update();
      this.filters.text.focus({ preventScroll: true });
    });
    this.update();
  }

  update(isTyping = false) {
    const choice = this.index.choose(this.filters.read());
    for (const section of this.root.querySelectorAll("section")) section.hidden = choice.threads.length === 0;
    this.timeline.show(choice);
    this.groups.show(choice);
    if (isTyping) this.flame.showWhileTyping(choice);
    else this.flame.show(choice);
    this.report(choice);
    return choice.filter;
  }

  /** @param {Choice} choice */
  report({ filter, threads, tallies, byActivity, hasHiddenMatches }) {
    for (const [activity, count] of Object.entries(byActivity))
      elementIn(this.root, `.activities .${activity} b`, HTMLElement).textContent = numeral(count);
    const all = counted(this.listing.threads.length, this.listing.noun);
    const when = filter.dumps ? ` in ${dumpsText(this.listing, filter.dumps)}` : "";
    elementIn(this.root, "[role=status]", HTMLElement).textContent =
      threads.length === 0
        ? `None of the ${all} passes these filters${when}.`
        : `${numeral(threads.length)} of ${all}${when}, in ${counted(tallies.length, "stack group")}.`;

    const hasOthers = threads.length === 0 && hasHiddenMatches;
    this.widen.value = hasOthers ? "widen" : "clear";
    this.widen.textContent = hasOthers
      ? `Show the matches of every activity${filter.dumps ? " and dump" : ""}`
      : "Clear the filters";
    this.widen.hidden = !hasOthers && !Object.values(this.filters.describe()).some(Boolean);
  }

  /** The views shrink with the filters, which must not carry the reader off to whatever comes after them. */
  keepInView() {
    if (this.root.getBoundingClientRect().bottom < innerHeight / 2) this.root.scrollIntoView();
  }

  /** @returns {Settings} */
  describe() {
    const parts = [this.filters, this.series, this.timeline, this.flame, this.groups];
    return Object.assign({}, ...parts.map((part) => part.describe()));
  }

  /** @param {Settings} settings */
  restore(settings) {
    this.filters.restore(settings);
    this.update();
    for (const part of [this.series, this.timeline, this.flame, this.groups]) part.restore(settings);
  }

  /**
   * @param {number} group
   * @param {number | undefined} thread
   */
  showGroup(group, thread) {
    if (!this.listing.groups[group] || this.groups.reveal(group, thread)) return;
    for (const dump of [this.filters.firstDumps, "all"]) {
      const activity = `${this.filters.firstActivities},${this.listing.groups[group].activity}`;
      this.filters.restore({ activity, dump });
      this.update();
      if (this.groups.reveal(group, thread)) return;
    }
    // The address names a thread that is never in this group.
    this.groups.reveal(group, undefined);
  }

  /** @param {number} stage */
  showStage(stage) {
    if (this.listing.stages[stage] === undefined) return;
    this.filters.restore({ stage: settingOf([stage]) });
    this.filters.widen();
    this.update();
    this.root.scrollIntoView();
    this.filters.stage.focus({ preventScroll: true });
  }
}
