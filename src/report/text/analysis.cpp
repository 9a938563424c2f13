#include "dumpdiag/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "report/text/finding.hpp"

namespace dumpdiag::report {
namespace {

using describe::Finding;
using describe::ProcessReport;

/// The classic terminal. A narrower one gets more lines in proportion.
constexpr std::size_t kScreenLines = 24;
constexpr std::size_t kScreenColumns = 80;

/// The most that is shown without --verbose. The longest names that servers give their own threads still fit.
constexpr Extent kUsual{.rows = 8,
                        .cycle = 6,
                        .others = 3,
                        .concerns = 3,
                        .changes = 3,
                        .harmless = 3,
                        .name_width = 80,
                        .thread_lines = 3};

struct Cut {
  std::size_t Extent::* part;
  std::size_t to;
};

/// What gives way, in this order, until the report fits. The verdict, where it is, who acts, the first advice, the
/// restart and the first thing to avoid never do.
constexpr auto kCuts = std::to_array<Cut>(
    {{&Extent::harmless, 1},    {&Extent::callers, 0},      {&Extent::harmless, 0},    {&Extent::others, 1},
     {&Extent::concerns, 1},    {&Extent::changes, 1},      {&Extent::name_width, 48}, {&Extent::thread_lines, 1},
     {&Extent::evidence, 3},    {&Extent::rows, 5},         {&Extent::evidence, 2},    {&Extent::blank_lines, 0},
     {&Extent::rows, 4},        {&Extent::evidence, 1},     {&Extent::row_lines, 1},   {&Extent::advice, 3},
     {&Extent::name_width, 32}, {&Extent::thread_lines, 0}, {&Extent::advice, 2},      {&Extent::avoid, 1},
     {&Extent::rows, 2},        {&Extent::advice, 1},       {&Extent::evidence, 0},    {&Extent::others, 0},
     {&Extent::concerns, 0},    {&Extent::changes, 0},      {&Extent::cycle, 3}});

std::span<const Finding> other_findings(const ProcessReport& process) {
  return std::span(process.findings).subspan(process.findings.empty() ? 0 : 1);
}

void write_heading(Page& page, const ProcessReport& process) {
  const std::size_t count = process.dumps.size();
  const std::string dumps = fmt::format(", {} dump{}", count, count == 1 ? "" : "s");
  page.add("== Process ", Style::Bold);
  page.add(shortened(process.label, page.room() - std::min(dumps.size(), page.room())) + dumps, Style::Bold).end();
}

std::string screen_of(const ProcessReport& process, const TextOptions& options, const Extent& extent,
                      bool with_heading) {
  std::ostringstream out;
  Page page(out, options);
  const Places places(process);
  FindingText text(page, places, extent, /*with_places=*/false);
  if (with_heading) write_heading(page, process);
  text.write(process.verdict, &process);
  text.write_others(other_findings(process));
  text.write_concerns(concern_notes(process));
  text.write_changes(change_notes(process));
  text.write_harmless(process.harmless);
  text.write_omissions();
  return std::move(out).str();
}

/// As much about a process as fits on a screen.
std::string fitted_screen(const ProcessReport& process, const TextOptions& options, bool with_heading) {
  const std::size_t most = kScreenLines * kScreenColumns / std::clamp<std::size_t>(options.width, 1, kScreenColumns);
  const auto fits = [&](const Extent& extent) {
    return static_cast<std::size_t>(std::ranges::count(screen_of(process, options, extent, with_heading), '\n')) <=
           most;
  };
  Extent extent = kUsual;
  std::vector<Cut> undoings;
  for (const auto& [part, to] : kCuts) {
    if (fits(extent)) break;
    undoings.push_back({part, std::exchange(extent.*part, to)});
  }
  // The last cut may have freed room enough to take back earlier ones.
  std::ranges::reverse(undoings);
  for (const auto& [part, to] : undoings) {
    Extent wider = extent;
    wider.*part = to;
    if (fits(wider)) extent = wider;
  }
  return screen_of(process, options, extent, with_heading);
}

void write_stacks(Page& page, const Places& places, const Finding& finding) {
  // JSON and the threads command list them all.
  constexpr std::size_t kMostThreads = 10;
  for (const auto& group : finding.culprits) {
    page.end();
    for (const auto& thread : std::span(group.threads).first(std::min(group.threads.size(), kMostThreads)))
      page.wrap(fmt::format("\"{}\"", thread.name), Style::Bold).end_with(places.text(thread.place));
    if (group.threads.size() > kMostThreads)
      page.add(fmt::format("and {} more with this stack", group.threads.size() - kMostThreads), Style::Dim).end();
    // A frame stays on one line, so that it can be searched for and pasted into an IDE.
    for (const StackLine& line : stack_lines(finding, group, Extent::kAll))
      page.add("    " + line.text, line.kind == StackLine::Kind::Site ? Style::Bold : Style::Plain).end();
  }
}

/// In as many tables as it takes to keep the dumps' columns on the page.
void write_stages(Page& page, const ProcessReport& process) {
  constexpr std::size_t kCellWidth = 12;
  constexpr std::size_t kWidestName = 36;
  const std::size_t stage_width = std::min(kWidestName, page.width() - std::min(kCellWidth, page.width()));
  const std::size_t per_table = std::max<std::size_t>((page.width() - stage_width) / kCellWidth, 1);
  for (std::size_t first = 0; first < process.dumps.size(); first += per_table) {
    const std::size_t end = std::min(first + per_table, process.dumps.size());
    page.end();
    page.add(fitted("Stage (idle/waiting/working)", stage_width), Style::Bold);
    for (std::size_t i = first; i < end; ++i)
      page.add(fmt::format("{:>{}}", fmt::format("dump {}", process.dumps[i].number), kCellWidth), Style::Bold);
    page.end();
    for (const auto& stage : process.stages) {
      page.add(fitted(stage.name, stage_width));
      for (const auto& counts : std::span(stage.dumps).subspan(first, end - first))
        page.add(fmt::format(" {:>{}}", fmt::format("{}/{}/{}", counts.idle, counts.waiting, counts.working),
                             kCellWidth - 1));
      page.end();
    }
  }
}

void write_everything(Page& page, const ProcessReport& process) {
  const Places places(process);
  const Extent all;
  FindingText text(page, places, all, /*with_places=*/true);
  const auto write_finding = [&](const Finding& finding) {
    text.write(finding, &finding == &process.verdict ? &process : nullptr);
    if (!finding.rule.empty()) text.label("Rule").wrap(finding.rule).end();
    if (!finding.signature.empty()) text.label("Signature").wrap(finding.signature).end();
    write_stacks(page, places, finding);
    page.end();
  };
  write_finding(process.verdict);
  std::ranges::for_each(other_findings(process), write_finding);
  text.write_concerns(concern_notes(process));
  text.write_changes(change_notes(process));
  text.write_harmless(process.harmless);
  for (const auto& dump : process.dumps) {
    text.label(fmt::format("Dump {}", dump.number))
        .wrap(fmt::format("{}, {}, {} {}s{}{}{}", places.text(dump.place), dump.format, dump.thread_count,
                          process.verdict.noun, dump.time.empty() ? "" : ", ", dump.time,
                          dump.complete == false ? ", cut short" : ""))
        .end();
  }
  write_stages(page, process);
}

}  // namespace

void write_text(std::ostream& out, const describe::Report& report, const TextOptions& options) {
  Page page(out, options);
  const auto processes = by_seriousness(report);
  for (const ProcessReport* process : processes) {
    const bool is_first = process == processes.front();
    if (!is_first) page.end();
    if (!options.verbose && (is_first || has_news(*process))) {
      out << fitted_screen(*process, options, processes.size() > 1);
      continue;
    }
    if (processes.size() > 1) write_heading(page, *process);
    if (options.verbose) {
      write_everything(page, *process);
    } else {
      // Quiet processes would only push the answer off the screen.
      const Extent brief{.blank_lines = 0};
      FindingText(page, Places(*process), brief, /*with_places=*/false).write_verdict(process->verdict);
    }
  }
}

}  // namespace dumpdiag::report
