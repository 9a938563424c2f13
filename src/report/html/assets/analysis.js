// The page of an analysis: it shows one process at a time, and follows links to places among its threads.
"use strict";

/** @implements {View} */
class AnalysisView {
  constructor() {
    this.articles = [...document.querySelectorAll("article")];
    this.shown = this.articles[0];
    /** @type {Map<HTMLElement, Explorer>} */
    this.explorers = new Map();
    for (const article of this.articles) {
      for (const link of article.querySelectorAll("a[data-route]"))
        link.setAttribute("href", `#${article.id}-${link.getAttribute("data-route")}`);
    }
    addEventListener("beforeprint", () => this.unfoldForPaper());
  }

  /**
   * "p1-g3-t17" is a thread in a group, "p1-s2" a stage, and "p1-d9" a dump. Any other target is an element's id.
   * @param {string} target
   */
  static read(target) {
    const [, process, group, thread, stage, dump] =
      /^(p\d+)(?:-g(\d+)(?:-t(\d+))?|-s(\d+)|-d(\d+))?/.exec(target) ?? [];
    const [groups, threads, stages] = [group, thread, stage].map((number) => indexesIn(number));
    return { process, group: groups.at(0), thread: threads.at(0), stage: stages.at(0), dump };
  }

  /**
   * A process's views are built when they are first needed.
   * @param {HTMLElement} article
   */
  explorerOf(article) {
    const explorer = this.explorers.get(article) ?? new Explorer(article);
    this.explorers.set(article, explorer);
    return explorer;
  }

  /** @param {string | undefined} process */
  show(process) {
    this.shown = this.articles.find(({ id }) => id === process) ?? this.articles[0];
    for (const article of this.articles) article.hidden = article !== this.shown;
    for (const link of document.querySelectorAll(".processes a"))
      link.ariaCurrent = link.getAttribute("href") === `#${this.shown.id}` ? "true" : null;
    return this.explorerOf(this.shown);
  }

  /** @param {string} target */
  describe(target) {
    const implied = AnalysisView.read(target).process ?? this.articles[0].id;
    return { process: this.shown.id === implied ? "" : this.shown.id, ...this.explorerOf(this.shown).describe() };
  }

  /**
   * @param {string} target
   * @param {Settings} settings
   */
  restore(target, settings) {
    this.show(settings.process ?? AnalysisView.read(target).process).restore(settings);
  }

  /** @param {string} target */
  scrollTo(target) {
    const { group, dump } = AnalysisView.read(target);
    const place =
      this.shown.querySelector(`.group[data-group="${group}"]`) ??
      document.getElementById(dump ? `${this.shown.id}-stages` : target);
    (place?.checkVisibility() ? place : this.explorerOf(this.shown).root).scrollIntoView();
  }

  /** @param {string} target */
  follow(target) {
    const { process, group, thread, stage, dump } = AnalysisView.read(target);
    const explorer = this.show(process ?? this.shown.id);
    if (dump) explorer.series.showDump(Number(dump) - explorer.listing.firstDump);
    if (group !== undefined) explorer.showGroup(group, thread);
    else if (stage !== undefined) explorer.showStage(stage);
    else if (target !== "") this.scrollTo(target);
  }

  /** Paper has every process, every dump of its timeline, and the culprits' stacks. */
  unfoldForPaper() {
    const closed = [...document.querySelectorAll("details.culprits:not([open])")];
    const unfold = (/** @type {boolean} */ isPrinting) => {
      for (const article of this.articles) {
        article.hidden = !isPrinting && article !== this.shown;
        this.explorerOf(article).timeline.showEveryBand(isPrinting);
      }
      for (const details of closed) details.toggleAttribute("open", isPrinting);
    };
    unfold(true);
    addEventListener("afterprint", () => unfold(false), { once: true });
  }
}

new Address(new AnalysisView(), [...document.querySelectorAll("details")]);
