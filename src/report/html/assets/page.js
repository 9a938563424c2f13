// What every page's scripts share. Text reaches the page only as text nodes, and the page's policy enforces that.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * An element that the page is known to have.
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 */
function elementIn(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
function fromTemplate(id) {
  return document.importNode(elementIn(document, `#${id}`, HTMLTemplateElement).content, true);
}

const numeral = new Intl.NumberFormat("en").format;

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Pages differ in height, and a button that turns them should stay under the pointer.
 * @param {HTMLElement} button
 * @param {() => void} change
 */
function keepStill(button, change) {
  const before = button.getBoundingClientRect().top;
  change();
  scrollBy(0, button.getBoundingClientRect().top - before);
}

/**
 * Shows a long list a page at a time, so that the work of drawing never depends on its length.
 * @template Item
 */
class Pager {
  /**
   * @param {string} noun What is listed, in the plural.
   * @param {number} size
   * @param {(items: Item[]) => void} draw
   */
  constructor(noun, size, draw) {
    this.noun = noun;
    this.size = size;
    this.draw = draw;
    /** @type {Item[]} */
    this.items = [];
    this.start = 0;
    this.range = make("span", { "aria-live": "polite" });
    this.previous = this.button("Previous", -size);
    this.next = this.button("Next", size);
    this.element = make("div", { class: "pager" }, this.range, this.previous, this.next);
  }

  /**
   * @param {string} text
   * @param {number} step
   */
  button(text, step) {
    const button = make("button", { type: "button", "aria-label": `${text} ${this.noun}` }, text);
    button.addEventListener("click", () => {
      if (button.ariaDisabled !== "true") keepStill(button, () => this.show(this.items, this.start + step));
    });
    return button;
  }

  /**
   * @param {Item[]} items
   * @param {number} index An item that the page must have.
   */
  show(items, index = 0) {
    this.items = items;
    this.start = index - (index % this.size);
    const end = Math.min(this.start + this.size, items.length);
    this.draw(items.slice(this.start, end));
    this.range.textContent = `${numeral(this.start + 1)}–${numeral(end)} of ${numeral(items.length)} ${this.noun}`;
    // A button that is really disabled would drop the keyboard's focus.
    this.previous.ariaDisabled = String(this.start === 0);
    this.next.ariaDisabled = String(end === items.length);
    this.element.hidden = items.length <= this.size;
  }

  redraw() {
    this.show(this.items, this.start);
  }

  /** The page's number, for the address. */
  describe() {
    return this.start === 0 ? "" : settingOf([this.start / this.size]);
  }

  /** @param {string | undefined} page */
  restore(page) {
    const start = (indexesIn(page)[0] ?? 0) * this.size;
    this.show(this.items, start < this.items.length ? start : 0);
  }
}

function offerThemes() {
  const button = elementIn(document, "#theme", HTMLButtonElement);
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const relabel = () => (button.textContent = isDark() ? "Light theme" : "Dark theme");
  button.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    relabel();
  });
  system.addEventListener("change", relabel);
  relabel();
  button.hidden = false;
}

offerThemes();

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && event.target.matches("input[type=search], select");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const search = elementIn(document, "main > :not([hidden]) input[type=search]", HTMLInputElement);
  search.focus();
  search.select();
});
