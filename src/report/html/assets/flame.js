// A flame graph that hangs from its stages. Only the boxes that are wide enough to see are ever worked out.
"use strict";

/**
 * @typedef {{stage: number, group: number, path: number[], count: number, tone: string}} Strand
 *   The appearances of one stage in one group. `path` has frames, outermost first.
 * @typedef {{strands: Strand[], count: number, depth: number, parent: Box | null}} Box
 *   Depth 0 is everything, 1 a stage, and 2 an outermost frame.
 */

class Flame {
  static ROW_PIXELS = 24;
  /** As a share of the width: about three pixels on a wide screen. */
  static NARROWEST = 1 / 400;
  /** Enough for deep stacks side by side, and few enough to draw in a moment. */
  static MOST_BOXES = 1500;
  /** A narrower box has room for a letter at most, and text is most of the cost of drawing. */
  static NARROWEST_LABELLED = 0.03;
  /** With more threads than these, drawing at each keystroke would be felt, so it waits for a pause in the typing. */
  static MOST_THREADS_AT_ONCE = 500;
  static PAUSE_MS = 250;

  /**
   * @param {HTMLElement} section
   * @param {ThreadList} listing
   */
  constructor(section, listing) {
    this.listing = listing;
    this.element = elementIn(section, ".flame", HTMLElement);
    this.view = elementIn(section, ".flame-view", HTMLElement);
    this.readout = elementIn(section, ".readout", HTMLElement);
    this.allFrames = elementIn(section, "input", HTMLInputElement);
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {number[][]} */
    this.paths = [];
    /** @type {Map<EventTarget | null, Box>} */
    this.boxes = new Map();
    /** @type {Box} */
    this.root = { strands: [], count: 0, depth: 0, parent: null };
    this.zoomed = this.root;
    this.hint = "";
    this.timer = 0;

    this.allFrames.addEventListener("change", () => this.changeFrames());
    this.element.addEventListener("click", ({ target }) => {
      const box = this.boxes.get(target);
      if (box) this.draw(box).focus();
    });
    for (const event of ["mouseover", "focusin"])
      this.element.addEventListener(event, ({ target }) => this.readOut(this.boxes.get(target)));
    this.element.addEventListener("mouseleave", () => this.readOut(undefined));
    rove(this.element, (from, key) => this.neighbour(from, key));
  }

  changeFrames() {
    this.paths = [];
    if (this.choice) this.show(this.choice);
  }

  /**
   * @param {number} group
   * @param {number} frame
   * @param {number} place
   */
  isShown(group, frame, place) {
    const { frames, groups } = this.listing;
    return this.allFrames.checked || frames[frame].origin === "application" || groups[group].telling.includes(place);
  }

  /** @param {number} group */
  pathOf(group) {
    const { stack } = this.listing.groups[group];
    return (this.paths[group] ??= stack.filter((frame, place) => this.isShown(group, frame, place)).reverse());
  }

  /**
   * The same, with a frame that the search finds, even if only among those that are left out.
   * @param {number} group
   * @param {boolean[]} matches
   */
  pathWithMatch(group, matches) {
    const { stack } = this.listing.groups[group];
    const path = this.pathOf(group);
    const match = path.some((frame) => matches[frame]) ? -1 : stack.findIndex((frame) => matches[frame]);
    if (match < 0) return path;
    return stack.filter((frame, place) => place === match || this.isShown(group, frame, place)).reverse();
  }

  /** @param {Choice} choice */
  showWhileTyping(choice) {
    clearTimeout(this.timer);
    // The address must not keep a zoom that is about to go.
    this.zoomed = this.root;
    if (choice.threads.length <= Flame.MOST_THREADS_AT_ONCE) this.show(choice);
    else this.timer = setTimeout(() => this.show(choice), Flame.PAUSE_MS);
  }

  /** @param {Choice} choice */
  show(choice) {
    clearTimeout(this.timer);
    this.choice = choice;
    /** @type {Strand[]} */
    const strands = [];
    for (const { group, stages, isCulprit } of choice.tallies) {
      const path =
        choice.filter.search.text === "" ? this.pathOf(group) : this.pathWithMatch(group, choice.frameMatches);
      const tone = isCulprit ? "culprit" : this.listing.groups[group].activity;
      for (const [stage, count] of stages) strands.push({ stage, group, path, count, tone });
    }
    this.root = { strands, count: strands.reduce((sum, strand) => sum + strand.count, 0), depth: 0, parent: null };
    this.draw(this.root);
    this.scrollToMatch();
  }

  /** The boxes are in reading order, so this is the outermost match. */
  scrollToMatch() {
    const match = this.element.querySelector(".match");
    const top = match instanceof HTMLElement ? parseFloat(match.style.top) : 0;
    this.view.scrollTop = top === 0 ? 0 : top + Flame.ROW_PIXELS - this.view.clientHeight / 2;
  }

  /** @param {Box} box */
  isMatch(box) {
    const { choice } = this;
    if (!choice || choice.filter.search.text === "" || box.depth === 0) return false;
    if (box.depth === 1) return this.namesOf(box).name.toLowerCase().includes(choice.filter.search.text);
    return box.strands.some(({ path }) => choice.frameMatches[path[box.depth - 2]]);
  }

  /**
   * A box is known by its depth and by one stage and group that pass through it.
   * @returns {Settings}
   */
  describe() {
    const { depth, strands } = this.zoomed;
    return {
      frames: this.allFrames.checked ? "all" : "",
      zoom: depth === 0 ? "" : settingOf([strands[0].stage, strands[0].group, depth - 1]),
    };
  }

  /** @param {Settings} settings */
  restore({ frames, zoom }) {
    if (this.allFrames.checked !== (frames === "all")) {
      this.allFrames.checked = frames === "all";
      this.changeFrames();
    }
    const [stage, group, depth] = indexesIn(zoom);
    const leadsOn = (/** @type {Box} */ { strands }) =>
      strands.some((each) => each.stage === stage && each.group === group);
    let box = this.root;
    while (box.depth <= depth) {
      const child = this.childrenOf(box, 0).wide.find(leadsOn);
      if (!child) break;
      box = child;
    }
    if (box !== this.root) this.draw(box);
  }

  /**
   * Calls from different lines of a function are one box.
   * @param {Box} parent
   * @param {number} least
   */
  childrenOf(parent, least) {
    const depth = parent.depth + 1;
    /** @type {Map<string | number, Box>} */
    const children = new Map();
    for (const strand of parent.strands) {
      if (depth - 2 >= strand.path.length) continue;
      const key = depth === 1 ? strand.stage : this.listing.frames[strand.path[depth - 2]].name;
      let child = children.get(key);
      if (!child) children.set(key, (child = { strands: [], count: 0, depth, parent }));
      child.strands.push(strand);
      child.count += strand.count;
    }
    const all = [...children.values()];
    return { wide: all.filter((child) => child.count >= least).sort((a, b) => b.count - a.count), all: all.length };
  }

  /** @param {Box} box */
  namesOf({ depth, strands }) {
    if (depth > 1) return this.listing.frames[strands[0].path[depth - 2]];
    const name = depth === 0 ? "All chosen threads" : this.listing.stages[strands[0].stage];
    return { name, short: name, origin: "stage" };
  }

  /**
   * @param {Box} box
   * @param {number} left As a share of the width, like `width`.
   * @param {number} width
   */
  buttonFor(box, left, width) {
    /** @type {Record<string, number>} */
    const tones = { idle: 0 };
    for (const { tone, count } of box.strands) tones[tone] = (tones[tone] ?? 0) + count;
    const tone = box.depth === 0 ? "idle" : Object.keys(tones).reduce((a, b) => (tones[b] > tones[a] ? b : a));
    const { short, origin } = this.namesOf(box);
    const match = this.isMatch(box) ? " match" : "";
    const attributes = { type: "button", class: `${tone} ${origin}${match}`, tabindex: "-1" };
    const button = make("button", { ...attributes, "aria-label": `${short}: ${this.shareText(box)}` });
    if (width >= Flame.NARROWEST_LABELLED) button.append(short);
    button.style.top = `${box.depth * Flame.ROW_PIXELS}px`;
    button.style.left = `${left * 100}%`;
    button.style.width = `${width * 100}%`;
    this.boxes.set(button, box);
    return button;
  }

  /**
   * Fills the width with `zoomed`, under its callers, and returns its button.
   * @param {Box} zoomed
   */
  draw(zoomed) {
    this.zoomed = zoomed;
    this.boxes.clear();
    const buttons = [];
    for (let box = zoomed.parent; box; box = box.parent) buttons.unshift(this.buttonFor(box, 0, 1));
    const own = buttons.length;
    let isWhole = true;
    // Breadth first, so that the buttons are in reading order, and the deepest are the ones left out.
    const queue = [{ box: zoomed, start: 0 }];
    for (const { box, start } of queue) {
      buttons.push(this.buttonFor(box, start / zoomed.count, box.count / zoomed.count));
      const { wide, all } = this.childrenOf(box, zoomed.count * Flame.NARROWEST);
      const drawn = wide.slice(0, Flame.MOST_BOXES - queue.length);
      isWhole &&= drawn.length === all;
      let next = start;
      for (const child of drawn) {
        queue.push({ box: child, start: next });
        next += child.count;
      }
    }
    this.element.style.height = `${(queue[queue.length - 1].box.depth + 1) * Flame.ROW_PIXELS}px`;
    this.element.replaceChildren(...buttons);
    buttons[own].tabIndex = 0;
    this.hint =
      "Callers are above, and width counts threads in dumps. Choose a box to zoom in, or the top one to go back.";
    if (!isWhole) this.hint += " Some boxes are too narrow or too deep to draw until you do.";
    this.readOut(undefined);
    return buttons[own];
  }

  /** @param {Box} box */
  shareText(box) {
    return `seen ${counted(box.count, "time")}, ${((box.count / this.root.count) * 100).toFixed(1)}%`;
  }

  /** @param {Box | undefined} box */
  readOut(box) {
    if (box) this.readout.replaceChildren(make("code", {}, this.namesOf(box).name), ` ${this.shareText(box)}`);
    else this.readout.textContent = this.hint;
  }

  /**
   * @param {HTMLElement} from
   * @param {string} key
   */
  neighbour(from, key) {
    const here = this.boxes.get(from);
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const next = key === "ArrowLeft" ? from.previousElementSibling : from.nextElementSibling;
      return this.boxes.get(next)?.depth === here?.depth ? next : null;
    }
    return [...this.element.children].find((button) => {
      const box = this.boxes.get(button);
      return key === "ArrowUp" ? box === here?.parent : box?.parent === here;
    });
  }
}
