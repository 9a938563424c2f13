// Ties a process's filters to its three views, and follows the page's links into them.
"use strict";

class Explorer {
  /** A menu of more is slow to open and no use. A link or a search still leads to any stage. */
  static MOST_STAGES = 200;

  /** @param {HTMLElement} article */
  constructor(article) {
    /** @type {Census} */
    const census = JSON.parse(elementIn(article, "script", HTMLScriptElement).text);
    this.census = census;
    this.index = new CensusIndex(census);
    this.root = elementIn(article, ".threads", HTMLElement);
    this.root.replaceChildren(fromTemplate("explorer"));

    const section = (/** @type {string} */ view) => {
      const element = elementIn(this.root, `[data-view=${view}]`, HTMLElement);
      element.id = `${article.id}-${view}`;
      elementIn(article, `.sections [href="#${element.id}"]`, HTMLElement).hidden = false;
      return element;
    };
    this.timeline = new Timeline(section("timeline"), article.id, census);
    this.flame = new Flame(section("flame"), census);
    this.groups = new Groups(section("groups"), article.id, census);

    const filters = elementIn(this.root, ".filters", HTMLElement);
    this.text = elementIn(filters, "[name=text]", HTMLInputElement);
    this.stage = elementIn(filters, "[name=stage]", HTMLSelectElement);
    this.dump = elementIn(filters, "[name=dump]", HTMLSelectElement);
    this.activities = [...elementIn(filters, ".activities", HTMLElement).querySelectorAll("input")];
    this.widen = elementIn(this.root, ".widen", HTMLButtonElement);
    this.fillMenus();
    filters.addEventListener("input", ({ target }) => {
      this.update(target === this.text);
      this.keepInView();
    });
    this.widen.addEventListener("click", () => {
      if (this.widen.value === "clear") this.clear();
      else for (const box of this.activities) box.checked = true;
      this.update();
      this.text.focus({ preventScroll: true });
    });
    this.clear();
    this.update();
  }

  fillMenus() {
    const { files, firstDump, stages, threads } = this.census;
    const sizes = stages.map(() => 0);
    for (const { stage } of threads) sizes[stage] += 1;
    const largest = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, Explorer.MOST_STAGES);
    for (const stage of largest) this.stage.add(new Option(stages[stage], String(stage)));
    files.forEach((_, dump) => this.dump.add(new Option(`Dump ${dump + firstDump}`, String(dump))));
    this.dump.hidden = files.length === 1;
  }

  /** Idle threads are left out at first, unless there are no others. */
  clear() {
    this.text.value = this.stage.value = this.dump.value = "";
    const isAllIdle = this.census.groups.every((group) => group.activity === "idle");
    for (const box of this.activities) box.checked = box.value !== "idle" || isAllIdle;
  }

  update(isTyping = false) {
    const number = (/** @type {HTMLSelectElement} */ menu) => (menu.value === "" ? null : Number(menu.value));
    const choice = this.index.choose({
      text: this.text.value.trim().toLowerCase(),
      stage: number(this.stage),
      dump: number(this.dump),
      activities: new Set(this.activities.filter((box) => box.checked).map((box) => box.value)),
    });
    for (const section of this.root.querySelectorAll("section")) section.hidden = choice.threads.length === 0;
    this.timeline.show(choice);
    this.groups.show(choice);
    if (isTyping) this.flame.showWhileTyping(choice);
    else this.flame.show(choice);
    this.report(choice);
  }

  /** @param {Choice} choice */
  report({ filter, threads, tallies, byActivity }) {
    for (const [activity, count] of Object.entries(byActivity))
      elementIn(this.root, `.activities .${activity} b`, HTMLElement).textContent = numeral(count);
    const all = counted(this.census.threads.length, "thread");
    elementIn(this.root, "[role=status]", HTMLElement).textContent =
      threads.length === 0
        ? `None of the ${all} passes these filters.`
        : `${numeral(threads.length)} of ${all}, in ${counted(tallies.length, "stack group")}.`;

    const hasOthers = threads.length === 0 && Object.values(byActivity).some(Boolean);
    this.widen.value = hasOthers ? "widen" : "clear";
    this.widen.textContent = hasOthers ? "Show the matches of every activity" : "Clear the filters";
    this.widen.hidden = !hasOthers && filter.text === "" && filter.stage === null && filter.dump === null;
  }

  /** The views shrink with the filters, which must not carry the reader off to whatever comes after them. */
  keepInView() {
    if (this.root.getBoundingClientRect().bottom < innerHeight / 2) this.root.scrollIntoView();
  }

  /**
   * @param {number} group
   * @param {number | undefined} thread
   */
  showGroup(group, thread) {
    if (!this.census.groups[group] || this.groups.reveal(group, thread)) return;
    this.clear();
    for (const box of this.activities) box.checked ||= box.value === this.census.groups[group].activity;
    this.update();
    this.groups.reveal(group, thread);
  }

  /** @param {number} stage */
  showStage(stage) {
    const name = this.census.stages[stage];
    if (name === undefined) return;
    this.clear();
    if (!this.stage.querySelector(`[value="${stage}"]`)) this.stage.add(new Option(name, String(stage)));
    this.stage.value = String(stage);
    for (const box of this.activities) box.checked = true;
    this.update();
    this.root.scrollIntoView();
    this.stage.focus({ preventScroll: true });
  }
}

/** @type {Map<HTMLElement, Explorer>} */
const explorers = new Map();
const articles = [...document.querySelectorAll("article")];

/** Shows the process that the address names, and the place in it. Its views are built when it is first shown. */
function followAddress() {
  const [, process, group, thread, stage] = /^#(p\d+)(?:-g(\d+)(?:-t(\d+))?|-s(\d+))?/.exec(location.hash) ?? [];
  const article = articles.find(({ id }) => id === process) ?? articles[0];
  const isNewlyShown = article.hidden || !explorers.has(article);
  for (const each of articles) each.hidden = each !== article;
  for (const link of document.querySelectorAll(".processes a"))
    link.ariaCurrent = link.getAttribute("href") === `#${article.id}` ? "true" : null;
  const explorer = explorers.get(article) ?? new Explorer(article);
  explorers.set(article, explorer);

  if (group) explorer.showGroup(Number(group) - 1, thread ? Number(thread) - 1 : undefined);
  else if (stage) explorer.showStage(Number(stage) - 1);
  else if (process && isNewlyShown) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

for (const article of articles) {
  for (const link of article.querySelectorAll("a[data-route]"))
    link.setAttribute("href", `#${article.id}-${link.getAttribute("data-route")}`);
}
addEventListener("hashchange", followAddress);
// A link to the address that the page has already changes nothing, so the browser says nothing.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.getAttribute("href") === location.hash) followAddress();
});
followAddress();

// Paper has every process, and the culprits' stacks.
addEventListener("beforeprint", () => {
  const hidden = articles.filter((article) => article.hidden);
  const closed = [...document.querySelectorAll("details.culprits:not([open])")];
  const unfold = (/** @type {boolean} */ isPrinting) => {
    for (const article of hidden) article.hidden = !isPrinting;
    for (const details of closed) details.toggleAttribute("open", isPrinting);
  };
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
