// Searches, sorts and pages the table of tickets, which is whole without this.
"use strict";

/**
 * @typedef {{index: number, body: HTMLTableSectionElement, details: HTMLDetailsElement | null, status: string,
 *   text: string}} Ticket
 *   `index` is its place by seriousness, and `text` is what the search sees.
 */

/** @implements {View} */
class TicketTable {
  /** batch.css shows as many before this runs. */
  static ROWS = 50;
  static COLUMNS = ["status", "ticket", "cause", "summary"];

  constructor() {
    this.section = elementIn(document, "#tickets", HTMLElement);
    this.card = elementIn(this.section, ".card", HTMLElement);
    this.table = elementIn(this.card, "table", HTMLTableElement);
    this.head = elementIn(this.table, "thead", HTMLTableSectionElement);
    /** @type {Ticket[]} */
    this.tickets = [...this.table.tBodies].map((body, index) => ({
      index,
      body,
      details: body.querySelector("details"),
      status: body.dataset.status ?? "",
      text: body.rows[0].textContent.toLowerCase(),
    }));
    this.sorted = this.tickets;
    this.column = 0;
    this.isReversed = false;
    /** @type {Pager<Ticket>} */
    this.pager = new Pager("tickets", TicketTable.ROWS, (tickets) => this.draw(tickets));
    this.card.append(this.pager.element);

    this.card.before(fromTemplate("ticket-filters"));
    this.search = elementIn(this.section, "[name=text]", HTMLInputElement);
    this.statuses = [...new Set(this.tickets.map(({ status }) => status))].map((status) => this.offerStatus(status));
    elementIn(this.section, ".filters", HTMLElement).addEventListener("input", () => this.update());
    this.offerSorting();
    for (const link of document.querySelectorAll('a[href="#tickets"]')) {
      const [name, attribute] = link.hasAttribute("data-status") ? ["status", "data-status"] : ["q", "data-search"];
      link.setAttribute("href", `#tickets?${new URLSearchParams({ [name]: link.getAttribute(attribute) ?? "" })}`);
    }

    // Paper has every ticket that was found.
    addEventListener("beforeprint", () => {
      this.draw(this.pager.items);
      this.pager.element.hidden = true;
    });
    addEventListener("afterprint", () => this.pager.redraw());
    this.restore("", {});
    this.table.classList.add("paged");
  }

  /** @param {string} status */
  offerStatus(status) {
    const box = make("input", { type: "checkbox", value: status });
    elementIn(this.section, ".choices", HTMLElement).append(make("label", { class: status }, box, ` ${status}`));
    return box;
  }

  offerSorting() {
    for (const title of this.head.rows[0].cells) {
      const button = make("button", { type: "button" }, ...title.childNodes);
      button.addEventListener("click", () => {
        this.sort(title.cellIndex, title.cellIndex === this.column && !this.isReversed);
        this.update();
      });
      title.append(button);
    }
  }

  /**
   * Tickets that are equal in the column stay in the order of their seriousness.
   * @param {number} column
   * @param {boolean} isReversed
   */
  sort(column, isReversed) {
    this.column = column;
    this.isReversed = isReversed;
    const { compare } = new Intl.Collator("en", { numeric: true });
    const keys = column === 0 ? [] : this.tickets.map(({ body }) => body.rows[0].cells[column].textContent);
    const order = (/** @type {Ticket} */ a, /** @type {Ticket} */ b) =>
      column === 0 ? a.index - b.index : compare(keys[a.index], keys[b.index]);
    this.sorted = [...this.tickets].sort((a, b) => (isReversed ? order(b, a) : order(a, b)));
    for (const title of this.head.rows[0].cells)
      title.ariaSort = title.cellIndex !== column ? null : isReversed ? "descending" : "ascending";
  }

  /** @param {Ticket[]} tickets */
  draw(tickets) {
    this.table.replaceChildren(this.head);
    for (const { body } of tickets) this.table.append(body);
  }

  checkedStatuses() {
    return this.statuses.filter((box) => box.checked).map((box) => box.value);
  }

  update() {
    const wanted = this.search.value.trim().toLowerCase();
    const statuses = this.checkedStatuses();
    const found = this.sorted.filter(
      ({ status, text }) => text.includes(wanted) && (statuses.length === 0 || statuses.includes(status)),
    );
    this.pager.show(found);
    this.card.hidden = found.length === 0;
    const order =
      this.column === 0
        ? `${this.isReversed ? "least" : "most"} serious first`
        : `by ${TicketTable.COLUMNS[this.column]}${this.isReversed ? ", in reverse" : ""}`;
    elementIn(this.section, ".matches", HTMLElement).textContent =
      `${numeral(found.length)} of ${counted(this.tickets.length, "ticket")}, ${order}.`;
  }

  describe() {
    const sort = `${this.isReversed ? "-" : ""}${TicketTable.COLUMNS[this.column]}`;
    return {
      q: this.search.value,
      status: this.checkedStatuses().join(","),
      sort: sort === TicketTable.COLUMNS[0] ? "" : sort,
      page: this.pager.describe(),
      open: settingOf(this.tickets.filter(({ details }) => details?.open).map(({ index }) => index)),
    };
  }

  /**
   * @param {string} _
   * @param {Settings} settings
   */
  restore(_, { q = "", status = "", sort = "", page, open }) {
    this.search.value = q;
    for (const box of this.statuses) box.checked = status.split(",").includes(box.value);
    this.sort(Math.max(0, TicketTable.COLUMNS.indexOf(sort.replace(/^-/, ""))), sort.startsWith("-"));
    const opened = new Set(indexesIn(open));
    for (const { index, details } of this.tickets) details?.toggleAttribute("open", opened.has(index));
    this.update();
    this.pager.restore(page);
  }

  scrollTo() {
    this.section.scrollIntoView();
  }

  /** @param {string} target */
  follow(target) {
    if (target === this.section.id) this.scrollTo();
  }
}

new Address(new TicketTable(), [...document.querySelectorAll("details.more")]);
