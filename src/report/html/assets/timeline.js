// A row for each thread and a column for each dump of a band.
"use strict";

class Timeline {
  static ROWS = 20;

  /**
   * @param {HTMLElement} section
   * @param {string} process
   * @param {ThreadList} listing
   * @param {Series} series
   */
  constructor(section, process, listing, series) {
    this.series = series;
    this.process = process;
    this.listing = listing;
    this.cpu = listing.threads.map((thread) => thread.cpu ?? thread.seen.at(-1)?.[7] ?? -1);
    this.hasCpu = this.cpu.some((amount) => amount >= 0);
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {Map<string, number[]>} */
    this.orders = new Map();

    this.order = elementIn(section, "select", HTMLSelectElement);
    if (!this.hasCpu) elementIn(this.order, "[value=cpu]", HTMLOptionElement).remove();
    this.order.addEventListener("change", () => this.choice && this.show(this.choice));

    this.hasEveryBand = false;
    const tables = make("div", { class: "bands" });
    rove(tables, Timeline.neighbour);
    /** @type {Pager<number>} */
    this.pager = new Pager("threads", Timeline.ROWS, (threads) => {
      const bands = this.hasEveryBand ? listing.bands : [series.range];
      tables.replaceChildren(...bands.map((band) => this.table(threads, band)));
      tables.querySelector("a")?.setAttribute("tabindex", "0");
    });
    elementIn(section, ".card", HTMLElement).append(series.makeStepper("timeline"), tables, this.pager.element);
  }

  /**
   * The nearest cell in the key's direction, past the gaps where a thread is not in a dump.
   * @param {HTMLElement} from
   * @param {string} key
   */
  static neighbour(from, key) {
    const cell = from.closest("td");
    if (!cell) return null;
    const isAcross = key === "ArrowLeft" || key === "ArrowRight";
    const step = key === "ArrowLeft" || key === "ArrowUp" ? "previousElementSibling" : "nextElementSibling";
    for (let at = (isAcross ? cell : cell.parentElement)?.[step]; at; at = at[step]) {
      const link = (isAcross ? at : at.children[cell.cellIndex]).querySelector("a") ?? at.querySelector("a");
      if (link) return link;
    }
    return null;
  }

  /**
   * @param {number[]} threads
   * @param {DumpRange} band
   */
  table(threads, band) {
    const body = make("tbody", {}, ...threads.map((thread) => this.row(thread, band)));
    const table = make("table", { class: "timeline" }, make("thead", {}, this.titles(band)), body);
    return make("div", { class: "scroll" }, table);
  }

  /** @param {DumpRange} band */
  titles({ start, end }) {
    const { files, firstDump, seconds } = this.listing;
    const row = make("tr", {}, make("th", { scope: "col" }, "Thread"));
    for (let dump = start; dump < end; dump++) {
      const time = make(
        "span",
        { class: "note" },
        dump > 0 && seconds.length > 0 ? `+${seconds[dump].toFixed(0)} s` : "",
      );
      row.append(make("th", { scope: "col", title: files[dump] }, `Dump ${dump + firstDump} `, time));
    }
    if (this.hasCpu) row.append(make("th", { scope: "col", class: "cpu" }, "CPU used"));
    return row;
  }

  /**
   * @param {number} index
   * @param {DumpRange} band
   */
  row(index, { start, end }) {
    const { groups, files, stages, threads } = this.listing;
    const thread = threads[index];
    const cells = files.slice(start, end).map(() => make("td"));
    for (const appearance of thread.seen) {
      const [dump, group, line, state] = appearance;
      if (dump < start || dump >= end) continue;
      const tone = toneOf(this.listing, appearance);
      const title = `${groups[group].detail}\n${[stateText(state), `${files[dump]}:${line}`].filter(Boolean).join(", ")}`;
      const attributes = { class: `cell ${tone}`, href: addressOf(this.process, group, index), title, tabindex: "-1" };
      cells[dump - start].append(make("a", attributes, make("b", {}, `#${group + 1}`), ` ${tone}`));
    }
    const name = this.choice?.filter.search.marked(thread.name) ?? [];
    const row = make(
      "tr",
      {},
      make("th", { scope: "row", title: `Stage: ${stages[thread.stage]}` }, ...name),
      ...cells,
    );
    if (this.hasCpu) {
      const sample = this.cpu[index] < 0 ? "" : `${this.cpu[index].toFixed(0)}%`;
      row.append(make("td", { class: "cpu" }, thread.cpu === null ? sample : durationText(thread.cpu)));
    }
    return row;
  }

  /**
   * All threads, sorted once for each order that the reader asks for.
   * @param {string} order
   * @returns {number[]}
   */
  sorted(order) {
    const known = this.orders.get(order);
    if (known) return known;
    const { threads } = this.listing;
    // The other orders fall back on the one by name, since sorting is stable.
    /** @type {number[]} */
    const sorted = [...(order === "name" ? threads.keys() : this.sorted("name"))];
    if (order === "name") {
      const { compare } = new Intl.Collator("en", { numeric: true });
      sorted.sort((a, b) => compare(threads[a].name, threads[b].name));
    } else if (order === "cpu") {
      sorted.sort((a, b) => this.cpu[b] - this.cpu[a]);
    } else {
      // Groups are ranked already, with the culprits' first.
      const ranks = threads.map(({ seen }) => seen.reduce((best, [, group]) => Math.min(best, group), Infinity));
      const parts = threads.map(({ seen }) =>
        seen.some((each) => each[4] === "culprit") ? 2 : Number(seen.some((each) => each[4] === "victim")),
      );
      sorted.sort((a, b) => parts[b] - parts[a] || ranks[a] - ranks[b]);
    }
    this.orders.set(order, sorted);
    return sorted;
  }

  /** @param {Choice} choice */
  show(choice) {
    this.choice = choice;
    const chosen = new Set(choice.threads);
    this.pager.show(this.sorted(this.order.value).filter((thread) => chosen.has(thread)));
  }

  redraw() {
    this.pager.redraw();
  }

  /**
   * Paper cannot be scrolled, so there the bands go one under another.
   * @param {boolean} hasEveryBand
   */
  showEveryBand(hasEveryBand) {
    this.hasEveryBand = hasEveryBand;
    this.redraw();
  }

  /** @returns {Settings} */
  describe() {
    return { order: this.order.selectedIndex === 0 ? "" : this.order.value, rows: this.pager.describe() };
  }

  /** @param {Settings} settings */
  restore({ order, rows }) {
    this.order.selectedIndex = 0;
    chooseIn(this.order, order);
    if (this.choice) this.show(this.choice);
    this.pager.restore(rows);
  }
}
