#include "report/text/threads/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "dumpdiag/report/threads.hpp"
#include "report/markdown/markup.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report {
namespace {

using describe::FollowedThread;
using describe::Occupation;
using describe::ProcessThreads;

void write_heading(const Sheet& sheet, bool is_filtered) {
  const std::string all = extent_text(sheet.process);
  if (sheet.threads.empty()) {
    sheet.page.wrap(fmt::format("No thread matches, of {}.", all)).end();
    return;
  }
  const std::string part = is_filtered ? fmt::format("{} of ", sheet.threads.size()) : "";
  sheet.page.wrap(fmt::format("{}{}, in {}", part, all, counted(sheet.tallies.size(), "group")), Style::Bold).end();
}

Sheet sheet_of(Page& page, const ProcessThreads& process, const ThreadsView& view, bool verbose) {
  Sheet sheet{.page = page,
              .process = process,
              .tallies = describe::tally_groups(process),
              .whole_stacks = view.whole_stacks,
              .verbose = verbose};
  const bool is_all_idle = std::ranges::all_of(sheet.tallies, [&](const describe::Tally& tally) {
    return process.groups[tally.group].activity == Occupation::Idle;
  });
  sheet.shows_idle = view.shows_idle || (view.is_filtered && is_all_idle);
  for (const FollowedThread& thread : process.threads) {
    if (!thread.appearances.empty()) sheet.threads.push_back(&thread);
  }
  return sheet;
}

void write_sheet(const Sheet& sheet, const ThreadsView& view) {
  if (view.layout == ThreadsView::Layout::Histories && !sheet.threads.empty()) {
    for (const FollowedThread* thread : sheet.threads) {
      if (thread != sheet.threads.front()) sheet.page.end();
      write_history(sheet, *thread);
    }
    return;
  }
  write_heading(sheet, view.is_filtered);
  if (sheet.threads.empty()) return;
  if (view.layout == ThreadsView::Layout::Locks) return write_locks(sheet, view.shows_idle || view.is_filtered);
  view.layout == ThreadsView::Layout::List ? write_list(sheet) : write_groups(sheet);
}

}  // namespace

Style style_of(Occupation activity) {
  return activity == Occupation::Waiting ? Style::Yellow : activity == Occupation::Working ? Style::Green : Style::Dim;
}

void write_activity(const Sheet& sheet, const describe::StackGroup& group, describe::Part part) {
  const bool is_culprit = part == describe::Part::Culprit;
  sheet.page.wrap(group.detail, Style::Bold)
      .end_with(fmt::format("{}{}", is_culprit ? "culprit, " : "", model::word(group.activity)),
                is_culprit ? Style::Red : style_of(group.activity));
}

std::string names_of(const Sheet& sheet, const std::vector<std::uint32_t>& threads) {
  constexpr std::size_t kNamed = 3;
  return names_text(sheet.process, threads, sheet.verbose ? threads.size() : kNamed);
}

void write_threads_text(std::ostream& out, const describe::ThreadList& listing, const ThreadsView& view,
                        const TextOptions& options) {
  Page page(out, options);
  for (const ProcessThreads& process : listing.processes) {
    if (&process != listing.processes.data()) page.end();
    if (listing.processes.size() > 1) page.add("== ", Style::Bold).wrap("Process " + process.label, Style::Bold).end();
    write_sheet(sheet_of(page, process, view, options.verbose), view);
  }
}

void write_threads_markdown(std::ostream& out, const describe::ThreadList& listing, const ThreadsView& view,
                            bool verbose) {
  std::stringstream text;
  write_threads_text(text, listing, view, {.verbose = verbose});
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  out << markdown::block(lines);
}

}  // namespace dumpdiag::report
