#include <algorithm>
#include <set>
#include <span>

#include "report/html/markup.hpp"
#include "report/html/series.hpp"
#include "report/html/subject.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {
namespace {

using describe::StageCounts;
using describe::StageReport;

/// The rows that are in view at first: the busy stages up to the most, filled with idle ones up to the least.
constexpr std::size_t kLeastRows = 5;
constexpr std::size_t kMostRows = 12;
/// A process that names each thread differently has a stage for each. The timeline, which has pages, lists them all.
constexpr std::size_t kMostFoldedRows = 200;

void write_cell(Markup& html, const StageCounts& counts) {
  const std::size_t total = counts.working + counts.waiting + counts.idle;
  if (total == 0) {
    html(R"(<td><span class="note">none</span></td>)");
    return;
  }
  const std::array parts{std::pair("working", counts.working), std::pair("waiting", counts.waiting),
                         std::pair("idle", counts.idle)};
  html(R"(<td><svg class="bar" viewBox="0 0 {} 1" preserveAspectRatio="none" aria-hidden="true">)", total);
  std::size_t start = 0;
  for (const auto& [activity, count] : parts) {
    if (count > 0) html(R"(<rect class="{}" x="{}" width="{}" height="1"/>)", activity, start, count);
    start += count;
  }
  html("</svg>");
  for (const auto& [activity, count] : parts) {
    if (count > 0) html(R"(<span class="amount {0}"><b>{1}</b> {0}</span> )", activity, count);
  }
  html("</td>");
}

void write_table(Markup& html, const Subject& subject, std::span<const StageReport> stages, DumpRange band) {
  const describe::ProcessReport& process = subject.report();
  const std::vector<double>& seconds = subject.listing().seconds;
  std::set<std::string_view> at_fault;
  for (const describe::Finding& finding : process.findings) {
    for (const describe::ChainNode& node : finding.chain) {
      if (node.is_root && describe::part_of_root(finding.cause) == describe::Part::Culprit) at_fault.insert(node.stage);
    }
  }

  html(R"(<div class="scroll" tabindex="0" role="group" aria-label="Stages by dump"><table class="stages">)");
  html(R"(<thead><tr><th scope="col">Stage</th>)");
  for (std::size_t dump = band.start; dump < band.end; ++dump) {
    html(R"(<th scope="col">Dump {})", process.dumps[dump].number);
    if (dump > 0 && !seconds.empty()) html(R"( <span class="note">+{:.0f} s</span>)", seconds[dump]);
    html("</th>");
  }
  html("</tr></thead><tbody>\n");
  for (const StageReport& stage : stages) {
    html(R"(<tr><th scope="row">)");
    write_link(html, subject, subject.route_to_stage(stage.name), stage.name);
    if (at_fault.contains(stage.name)) html(R"( <span class="tag culprit">culprit</span>)");
    html("</th>");
    for (std::size_t dump = band.start; dump < band.end; ++dump) write_cell(html, stage.dumps[dump]);
    html("</tr>\n");
  }
  html("</tbody></table></div>\n");
}

void write_tables(Markup& html, const Subject& subject, std::size_t busy, DumpRange band) {
  const std::span stages(subject.report().stages);
  const std::size_t shown = std::min(stages.size(), std::clamp(busy, kLeastRows, kMostRows));
  write_table(html, subject, stages.first(shown), band);
  if (shown == stages.size()) return;

  const auto rest = stages.subspan(shown);
  html(R"(<details class="more"><summary>{}{}</summary>)", counted(rest.size(), "more stage"),
       busy > shown ? "" : ", idle throughout");
  write_table(html, subject, rest.first(std::min(rest.size(), kMostFoldedRows)), band);
  if (rest.size() > kMostFoldedRows)
    html(R"(<p class="empty">The threads of the other {} are in the timeline.</p>)", rest.size() - kMostFoldedRows);
  html("</details>\n");
}

}  // namespace

void write_stages(Markup& html, const Subject& subject) {
  const describe::ProcessReport& process = subject.report();
  if (process.stages.empty()) {
    html(R"(<p class="empty">No thread in these dumps has a stack.</p>)");
    return;
  }
  const auto is_busy = [](const StageReport& stage) {
    return std::ranges::any_of(stage.dumps, [](const StageCounts& each) { return each.waiting + each.working > 0; });
  };
  const auto busy = static_cast<std::size_t>(std::ranges::count_if(process.stages, is_busy));
  const Bands bands = bands_of(process);
  if (bands.all.size() > 1) write_overview(html, subject, bands);
  for (std::size_t i = 0; i < bands.all.size(); ++i) {
    html(R"(<div id="{}-d{}" class="band{}">)", subject.id(), process.dumps[bands.all[i].start].number,
         i == bands.opening ? " current" : "");
    write_tables(html, subject, busy, bands.all[i]);
    html("</div>\n");
  }
}

}  // namespace dumpdiag::report::html
