// A row for each thread and a column for each dump.
"use strict";

class Timeline {
  static ROWS = 20;

  /**
   * @param {HTMLElement} section
   * @param {string} process
   * @param {Census} census
   */
  constructor(section, process, census) {
    this.process = process;
    this.census = census;
    this.cpu = census.threads.map((thread) => thread.cpu ?? thread.seen.at(-1)?.[6] ?? -1);
    this.hasCpu = this.cpu.some((amount) => amount >= 0);
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {Map<string, number[]>} */
    this.orders = new Map();

    this.order = elementIn(section, "select", HTMLSelectElement);
    if (!this.hasCpu) elementIn(this.order, "[value=cpu]", HTMLOptionElement).remove();
    this.order.addEventListener("change", () => this.choice && this.show(this.choice));

    this.body = make("tbody");
    rove(this.body, Timeline.neighbour);
    /** @type {Pager<number>} */
    this.pager = new Pager("threads", Timeline.ROWS, (threads) => {
      this.body.replaceChildren(...threads.map((thread) => this.row(thread)));
      this.body.querySelector("a")?.setAttribute("tabindex", "0");
    });
    const table = make("table", { class: "timeline" }, make("thead", {}, this.titles()), this.body);
    elementIn(section, ".card", HTMLElement).append(make("div", { class: "scroll" }, table), this.pager.element);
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

  titles() {
    const { files, firstDump, seconds } = this.census;
    const row = make("tr", {}, make("th", { scope: "col" }, "Thread"));
    files.forEach((file, dump) => {
      const time = dump > 0 && seconds.length > 0 ? `+${seconds[dump].toFixed(0)} s` : "";
      row.append(
        make("th", { scope: "col", title: file }, `Dump ${dump + firstDump} `, make("span", { class: "note" }, time)),
      );
    });
    if (this.hasCpu) row.append(make("th", { scope: "col", class: "cpu" }, "CPU used"));
    return row;
  }

  /** @param {number} index */
  row(index) {
    const { groups, files, stages, threads } = this.census;
    const thread = threads[index];
    const cells = files.map(() => make("td"));
    for (const appearance of thread.seen) {
      const [dump, group, line, state] = appearance;
      const tone = toneOf(this.census, appearance);
      const title = `${groups[group].detail}\n${state === "unknown" ? "" : `${state}, `}${files[dump]}:${line}`;
      const attributes = { class: `cell ${tone}`, href: addressOf(this.process, group, index), title, tabindex: "-1" };
      cells[dump].append(make("a", attributes, make("b", {}, `#${group + 1}`), ` ${tone}`));
    }
    const name = this.choice ? marked(thread.name, this.choice.filter) : [];
    const row = make("tr", {}, make("th", { scope: "row", title: `Stage: ${stages[thread.stage]}` }, ...name));
    for (const cell of cells) row.append(cell);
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
    const { threads } = this.census;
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
}
