#include "report/html/series.hpp"

#include <algorithm>
#include <array>

#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {
namespace {

using describe::Backlog;

/// As many columns as fit beside the threads' names on A4.
constexpr std::size_t kBandDumps = 8;
/// More numbers than these under the chart run into each other on a phone.
constexpr std::size_t kMostBandLabels = 8;

// In pixels from the top of the chart.
constexpr double kBarsBottom = 70;
constexpr double kTallestBar = 64;

std::vector<describe::StageCounts> totals_by_dump(const describe::ProcessReport& process) {
  std::vector<describe::StageCounts> totals(process.dumps.size());
  for (const describe::StageReport& stage : process.stages) {
    for (std::size_t dump = 0; dump < totals.size(); ++dump) {
      totals[dump].working += stage.dumps[dump].working;
      totals[dump].waiting += stage.dumps[dump].waiting;
    }
  }
  return totals;
}

/// What is drawn under a dump's bar.
struct DumpMark {
  std::string_view style;
  std::string_view meaning;
};
constexpr std::array kDumpMarks{DumpMark{"held", "held up"}, DumpMark{"burst", "a burst"},
                                DumpMark{"cut", "cut short"}};

const DumpMark* mark_of(const describe::DumpReport& dump) {
  if (dump.backlog != Backlog::None) return &kDumpMarks[dump.backlog == Backlog::Lasting ? 0 : 1];
  return dump.complete == false ? &kDumpMarks[2] : nullptr;
}

/// Positions across are percentages, so that the chart fills any width and its text keeps its shape.
class OverviewChart {
 public:
  OverviewChart(Markup& html, const describe::ProcessReport& process)
      : html_(html), dumps_(process.dumps), totals_(totals_by_dump(process)) {
    for (const describe::StageCounts& counts : totals_) most_ = std::max(most_, counts.working + counts.waiting);
  }

  std::size_t most() const { return most_; }

  void write_band(std::string_view process, DumpRange band, bool is_opening, bool has_label) {
    const std::uint32_t number = dumps_[band.start].number;
    // The keyboard has the buttons under the table, and need not stop at each of a hundred bands.
    html_(R"(<a href="#{0}-d{1}" tabindex="-1" aria-label="Dumps {1} to {2}" aria-current="{3}">)", process, number,
          dumps_[band.end - 1].number, is_opening);
    html_(R"(<rect class="frame" x="{:.3f}%" width="{:.3f}%" y="1" height="83" rx="4"/>)", across(band.start),
          across(band.end - band.start));
    for (std::size_t dump = band.start; dump < band.end; ++dump) write_dump(dump);
    if (has_label) html_(R"(<text x="{:.3f}%" dx="2" y="99">{}</text>)", across(band.start), number);
    html_("</a>\n");
  }

 private:
  double across(std::size_t dumps) const {
    return 100.0 * static_cast<double>(dumps) / static_cast<double>(dumps_.size());
  }

  void write_dump(std::size_t dump) {
    const describe::StageCounts& counts = totals_[dump];
    const DumpMark* mark = mark_of(dumps_[dump]);
    html_("<g><title>Dump {}: {} working, {} waiting{}{}</title>", dumps_[dump].number, counts.working, counts.waiting,
          mark == nullptr ? "" : "; ", mark == nullptr ? "" : mark->meaning);
    const double gap = across(1) / 10;
    double top = kBarsBottom;
    for (const auto& [activity, count] : {std::pair("working", counts.working), std::pair("waiting", counts.waiting)}) {
      if (count == 0) continue;
      const double height = kTallestBar * static_cast<double>(count) / static_cast<double>(most_);
      top -= height;
      html_(R"(<rect class="{}" x="{:.3f}%" width="{:.3f}%" y="{:.1f}" height="{:.1f}"/>)", activity,
            across(dump) + gap, across(1) - 2 * gap, top, height);
    }
    html_(R"(<line class="{}" x1="{:.3f}%" x2="{:.3f}%" y1="77" y2="77"/></g>)",
          mark == nullptr ? "clear" : mark->style, across(dump) + gap, across(dump + 1) - gap);
  }

  Markup& html_;
  const std::vector<describe::DumpReport>& dumps_;
  std::vector<describe::StageCounts> totals_;
  std::size_t most_ = 0;
};

}  // namespace

Bands bands_of(const describe::ProcessReport& process) {
  const auto& dumps = process.dumps;
  if (dumps.size() <= kBandDumps) return {.all = {{0, dumps.size()}}};
  const auto count_before = [&](std::uint32_t number) {
    return static_cast<std::size_t>(std::ranges::lower_bound(dumps, number, {}, &describe::DumpReport::number) -
                                    dumps.begin());
  };
  Bands bands;
  // With no incident, the first burst is the nearest thing to one.
  auto onset =
      static_cast<std::size_t>(std::ranges::max_element(dumps, {}, &describe::DumpReport::backlog) - dumps.begin());
  if (const auto& span = process.verdict.span) {
    const DumpRange incident{count_before(span->first), count_before(span->last + 1)};
    onset = incident.start;
    if (incident.end - incident.start < dumps.size()) bands.incident = incident;
  }
  // The dump before the onset shows what changed. Near the end of the series, more of them fill the band.
  const std::size_t opening = std::min(onset == 0 ? 0 : onset - 1, dumps.size() - kBandDumps);
  for (std::size_t start = 0; start < dumps.size(); start = bands.all.back().end) {
    const std::size_t size = start == 0 && opening % kBandDumps != 0 ? opening % kBandDumps : kBandDumps;
    if (start == opening) bands.opening = bands.all.size();
    bands.all.push_back({start, std::min(start + size, dumps.size())});
  }
  return bands;
}

void write_overview(Markup& html, const Subject& subject, const Bands& bands) {
  const auto& dumps = subject.report().dumps;
  OverviewChart chart(html, subject.report());
  html(R"(<figure class="overview"><svg width="100%" height="102" role="group" aria-label="All {} dumps">)",
       dumps.size());
  const std::size_t step = (bands.all.size() - 1) / kMostBandLabels + 1;
  for (std::size_t i = 0; i < bands.all.size(); ++i)
    chart.write_band(subject.id(), bands.all[i], i == bands.opening, i % step == bands.opening % step);
  html(R"(</svg><figcaption class="legend"><span>All {} dumps; the tallest bar is {}.</span> )"
       R"(<span class="key working">working</span> <span class="key waiting">waiting</span>)",
       dumps.size(), counted(chart.most(), "busy thread"));
  for (const DumpMark& mark : kDumpMarks) {
    if (std::ranges::find(dumps, &mark, mark_of) == dumps.end()) continue;
    html(R"( <span><svg width="22" height="8" aria-hidden="true"><line class="{}" x2="22" y1="4" y2="4"/></svg> )"
         "{}</span>",
         mark.style, mark.meaning);
  }
  html("</figcaption></figure>\n");
}

}  // namespace dumpdiag::report::html
