// Keeps the reader's place in the page's address, so that Back, a reload and a copied link all return to it.
"use strict";

/**
 * @typedef {Record<string, string>} Settings An empty one is as it was at first, and is left out of the address.
 * @typedef {object} View
 * @property {(target: string) => Settings} describe
 * @property {(target: string, settings: Settings) => void} restore
 * @property {(target: string) => void} scrollTo Goes to the target in a view that has been restored.
 * @property {(target: string) => void} follow Goes to a link's target, and changes the view if that hides it.
 * @typedef {{scroll: number, unfolded: number[]}} Visit What the history has besides the address.
 */

/** An address is "#target?settings". A link gives just the target, and the settings are added once it is followed. */
class Address {
  /** Browsers refuse to rewrite an address many times a second. */
  static SCROLL_PAUSE_MS = 150;

  /**
   * @param {View} view
   * @param {Element[]} folds The `details` that `view` does not describe. They move whatever is under them.
   */
  constructor(view, folds) {
    this.view = view;
    this.folds = folds;
    this.timer = 0;
    // The browser would scroll before the view has its height back.
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => history.state && this.arrive(true));
    addEventListener("hashchange", () => history.state || this.arrive(false));
    for (const event of ["input", "change", "click"]) addEventListener(event, () => this.save());
    addEventListener("toggle", () => this.save(), { capture: true });
    addEventListener("scroll", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.save(), Address.SCROLL_PAUSE_MS);
    });
    // A link to the address that the page has already changes nothing, so the browser says nothing.
    addEventListener("click", (event) => {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      if (link?.getAttribute("href") !== location.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.arrive(false);
    });
    this.arrive(history.state !== null);
  }

  static read() {
    const [, target, query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    return { target, settings: Object.fromEntries(new URLSearchParams(query)) };
  }

  /** @param {boolean} isReturn */
  arrive(isReturn) {
    const { target, settings } = Address.read();
    if (isReturn) {
      /** @type {Visit} */
      const visit = history.state;
      this.view.restore(target, settings);
      this.folds.forEach((fold, index) => fold.toggleAttribute("open", visit.unfolded.includes(index)));
      scrollTo(0, visit.scroll);
    } else if (Object.keys(settings).length > 0) {
      this.view.restore(target, settings);
      this.view.scrollTo(target);
    } else {
      this.view.follow(target);
    }
    this.record();
  }

  /** An entry of the history with no state is a link that is yet to be followed. */
  save() {
    if (history.state) this.record();
  }

  record() {
    const { target } = Address.read();
    const settings = Object.entries(this.view.describe(target)).filter(([, value]) => value !== "");
    const query = String(new URLSearchParams(settings)).replaceAll("%2C", ",");
    const hash = query === "" ? target : `${target}?${query}`;
    const address = `${location.href.split("#")[0]}${hash === "" ? "" : `#${hash}`}`;
    /** @type {Visit} */
    const visit = {
      scroll: scrollY,
      unfolded: this.folds.flatMap((fold, index) => (fold.hasAttribute("open") ? [index] : [])),
    };
    if (address !== location.href || JSON.stringify(visit) !== JSON.stringify(history.state))
      history.replaceState(visit, "", address);
  }
}

/**
 * The indexes in a setting such as "3,17", which counts from 1.
 * @param {string | undefined} setting
 */
function indexesIn(setting = "") {
  return setting.split(",").flatMap((number) => (/^[1-9]\d*$/.test(number) ? [Number(number) - 1] : []));
}

/** @param {number[]} indexes */
function settingOf(indexes) {
  return indexes.map((index) => index + 1).join(",");
}

/**
 * Chooses `value` if the menu has it, since anybody may have edited the address.
 * @param {HTMLSelectElement} menu
 * @param {string | undefined} value
 */
function chooseIn(menu, value) {
  const option = [...menu.options].find((each) => each.value === value);
  if (option) option.selected = true;
}
