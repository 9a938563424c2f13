// Which band of a long series the stages and the timeline show. series.cpp cuts the bands.
"use strict";

class Series {
  /**
   * @param {HTMLElement} article
   * @param {ThreadList} listing
   * @param {() => void} onChange
   */
  constructor(article, listing, onChange) {
    this.listing = listing;
    this.onChange = onChange;
    this.band = listing.openingBand;
    this.tables = [...article.querySelectorAll(".band")];
    this.links = [...article.querySelectorAll(".overview a")];
    /** @type {(() => void)[]} */
    this.relabellers = [];
    article.querySelector(".overview")?.after(this.makeStepper("stages"));
  }

  get range() {
    return this.listing.bands[this.band];
  }

  /**
   * Buttons that lead to the bands on either side.
   * @param {string} view
   */
  makeStepper(view) {
    const { bands, files } = this.listing;
    const label = make("span", { "aria-live": "polite" });
    const stepper = make("div", { class: "pager stepper" }, label);
    for (const step of [-1, 1]) {
      const text = step < 0 ? "Earlier" : "Later";
      const button = make("button", { type: "button", "aria-label": `${text} dumps in the ${view}` }, text);
      button.addEventListener("click", () => keepStill(button, () => this.show(this.band + step)));
      this.relabellers.push(() => (button.ariaDisabled = String(!bands[this.band + step])));
      stepper.append(button);
    }
    this.relabellers.push(
      () => (label.textContent = `Showing ${dumpsText(this.listing, this.range)} of ${numeral(files.length)}`),
    );
    for (const relabel of this.relabellers) relabel();
    stepper.hidden = bands.length === 1;
    return stepper;
  }

  /** @param {number} band */
  show(band) {
    if (!this.listing.bands[band] || band === this.band) return;
    this.band = band;
    this.tables.forEach((table, index) => table.classList.toggle("current", index === band));
    this.links.forEach((link, index) => (link.ariaCurrent = String(index === band)));
    for (const relabel of this.relabellers) relabel();
    this.onChange();
  }

  /** @param {number} dump */
  showDump(dump) {
    this.show(this.listing.bands.findIndex(({ start, end }) => start <= dump && dump < end));
  }

  /** @returns {Settings} */
  describe() {
    return { from: this.band === this.listing.openingBand ? "" : String(this.range.start + this.listing.firstDump) };
  }

  /** @param {Settings} settings */
  restore({ from }) {
    if (from) this.showDump(Number(from) - this.listing.firstDump);
    else this.show(this.listing.openingBand);
  }
}

/**
 * "dumps 9–15"
 * @param {ThreadList} listing
 * @param {DumpRange} range
 */
function dumpsText({ firstDump }, { start, end }) {
  return end - start === 1 ? `dump ${start + firstDump}` : `dumps ${start + firstDump}–${end - 1 + firstDump}`;
}
