#include <algorithm>
#include <span>

#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {
namespace {

using describe::Finding;

/// These stacks are here for print and for readers without scripts. The stack groups have all of them.
constexpr std::size_t kMostStacks = 4;
constexpr std::size_t kMostFrames = 200;

template <typename Item>
std::span<const Item> first(const std::vector<Item>& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

std::string clock_text(std::string time) {
  std::ranges::replace(time, 'T', ' ');
  return time;
}

/// What the verdict rests on, for a reader who was only sent this page.
std::string scope_text(const describe::ProcessThreads& listing) {
  const std::string time = clock_text(listing.dumps.front().time);
  return fmt::format("{}{}", extent_text(listing), time.empty() ? "" : ", from " + time);
}

void write_facts(Markup& html, const Subject& subject, const Finding& finding) {
  if (!finding.where && finding.owner.empty() && finding.signature.empty()) return;
  html(R"(<dl class="facts">)");
  if (finding.lead != finding.summary && !finding.culprits.empty())
    html("<dt>{}</dt><dd>{}</dd>", as_title(finding.noun), finding.culprits.front().threads.front().name);
  if (const auto& where = finding.where) {
    html("<dt>Where</dt><dd><code>{}</code>", short_frame(where->frame, true));
    if (where->caller) html(" under <code>{}</code>", short_frame(*where->caller, true));
    write_place(html, subject, where->place);
    html("</dd>");
  }
  if (const auto& span = finding.span; span && subject.report().dumps.size() > 1) {
    html("<dt>When</dt><dd>In {}", span_text(*span));
    if (!span->from.empty() && !span->to.empty()) html(", from {} to {}", clock_text(span->from), clock_text(span->to));
    html("; {}</dd>", span->is_ongoing ? "not over" : "over");
  }
  if (!finding.caused_by.empty()) html("<dt>Caused by</dt><dd>{}</dd>", finding.caused_by);
  if (!finding.owner.empty()) html("<dt>Who acts</dt><dd>{}</dd>", finding.owner);
  if (!finding.signature.empty()) html("<dt>Signature</dt><dd><code>{}</code></dd>", finding.signature);
  html("</dl>\n");
}

void write_banner(Markup& html, const Subject& subject, const Finding& finding, int level) {
  const std::string_view status = model::word(finding.status);
  html(R"(<div class="banner {0}"><p class="badges"><span class="status {0}">{0}</span> )", status);
  html(R"(<span class="confidence {0}">confidence: {0}</span>)", model::word(finding.confidence));
  if (level == 1) html(R"( <span class="note">{}</span>)", scope_text(subject.listing()));
  html("</p>");
  html(R"(<h{0} class="headline">{1}</h{0}><p class="lead">{2}</p>)", level, finding.headline,
       finding.lead.empty() ? finding.summary : finding.lead);
  write_known(html, finding.known);
  write_facts(html, subject, finding);
  constexpr std::size_t kMostMarks = 120;
  if (const auto strip = strip_of(subject.report(), kMostMarks); strip && level == 1)
    html(R"(<p class="strip"><code>{}</code> <span class="note">Dumps {}</span></p>)", strip->marks, strip->key);
  html("</div>\n");
}

void write_label(Markup& html, int level, std::string_view title) {
  html(R"(<h{0} class="label">{1}</h{0}>)", level, title);
}

void write_advice(Markup& html, const Finding& finding, int level) {
  if (finding.advice.empty() && finding.restart.empty() && finding.avoid.empty()) return;
  write_label(html, level, "What to do");
  html(R"(<ul class="points">)");
  for (const describe::Sentence& advice : finding.advice) html(R"(<li class="do">{}</li>)", advice);
  if (!finding.restart.empty()) html(R"(<li class="restart">{}</li>)", finding.restart);
  for (const describe::Sentence& avoid : finding.avoid) html(R"(<li class="avoid">{}</li>)", avoid);
  html("</ul>\n");
}

void write_notes(Markup& html, const Subject& subject, const std::vector<describe::Evidence>& notes, int level,
                 std::string_view title) {
  if (notes.empty()) return;
  write_label(html, level, title);
  html(R"(<ul class="points">)");
  for (const describe::Evidence& note : notes) {
    html("<li>{}", note.text);
    if (note.place) write_place(html, subject, *note.place);
    html("</li>");
  }
  html("</ul>\n");
}

void write_cycle(Markup& html, const Subject& subject, const Finding& finding) {
  if (finding.cycle.empty()) return;
  html(R"(<table class="cycle"><thead><tr><th scope="col">Thread</th><th scope="col">Has</th>)"
       R"(<th scope="col">Wants</th></tr></thead><tbody>)");
  for (const describe::CycleStep& step : finding.cycle) {
    html(R"(<tr><th scope="row">)");
    write_link(html, subject, subject.route_to(step.thread.place), step.thread.name);
    if (step.others > 0) html(" and {} more", step.others);
    html("</th><td>{}</td><td>{}{}</td></tr>", step.holds, step.wants, step.proven ? "" : " (inferred)");
  }
  html("</tbody></table>\n");
}

void write_stacks(Markup& html, const Subject& subject, const Finding& finding) {
  if (finding.culprits.empty()) return;
  html(R"(<details class="card culprits"><summary>{}</summary>)",
       finding.culprits.size() == 1 ? "The stack at the end of the chain" : "The stacks at the end of the chain");
  for (const describe::Culprits& group : first(finding.culprits, kMostStacks)) {
    html("<p><strong>{}</strong>", group.threads.front().name);
    if (group.threads.size() > 1) html(" and {} more", group.threads.size() - 1);
    write_place(html, subject, group.threads.front().place);
    html(R"(</p><ol class="stack">)");
    constexpr auto kClasses = model::words("library", "application", "lock", "library");
    for (const StackLine& line : stack_lines(finding, group, kMostFrames))
      html(R"(<li class="{}">{}</li>)", kClasses.at(static_cast<std::size_t>(line.kind)), line.text);
    html("</ol>");
  }
  if (finding.culprits.size() > kMostStacks)
    html(R"(<p class="note">The stack groups have {}.</p>)",
         counted(finding.culprits.size() - kMostStacks, "more stack"));
  html("</details>\n");
}

}  // namespace

void write_finding(Markup& html, const Subject& subject, const Finding& finding, bool is_verdict) {
  const int level = is_verdict ? 1 : 3;
  write_banner(html, subject, finding, level);
  html(R"(<div class="columns">)");
  if (!finding.chain.empty()) {
    html(R"(<div class="card">)");
    write_label(html, level + 1, "Wait chain");
    write_chain(html, subject, finding);
    write_cycle(html, subject, finding);
    html("</div>\n");
  }
  html(R"(<div class="card">)");
  write_advice(html, finding, level + 1);
  write_notes(html, subject, finding.evidence, level + 1, "Evidence");
  if (is_verdict) write_notes(html, subject, concern_notes(subject.report()), level + 1, "Concerns");
  if (is_verdict) write_notes(html, subject, change_notes(subject.report()), level + 1, "What differs");
  if (is_verdict) write_notes(html, subject, subject.report().harmless, level + 1, "Looks alarming, but is harmless");
  html("</div></div>\n");
  write_stacks(html, subject, finding);
}

}  // namespace dumpdiag::report::html
