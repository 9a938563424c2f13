#include <fmt/format.h>

#include <algorithm>

#include "report/census_text.hpp"
#include "report/threads/sheet.hpp"

namespace dumpdiag::report {
namespace {

using describe::Appearance;
using describe::FollowedThread;
using describe::Occupation;
using describe::Part;

bool is_always_idle(const Sheet& sheet, const FollowedThread& thread) {
  return std::ranges::all_of(thread.appearances, [&](const Appearance& seen) {
    return sheet.process.groups[seen.group].activity == Occupation::Idle;
  });
}

double cpu_of(const FollowedThread& thread) {
  return thread.cpu_used_ms.value_or(thread.appearances.back().cpu_percent.value_or(-1));
}

/// A collector has no stack, and a worker may be caught between jobs every time, yet both can use a core.
bool is_hot(const FollowedThread& thread) {
  constexpr double kNoticeablePercent = 5;
  return std::ranges::any_of(thread.appearances,
                             [](const Appearance& seen) { return seen.cpu_percent.value_or(0) >= kNoticeablePercent; });
}

std::string listed_cpu(const FollowedThread& thread) {
  if (thread.cpu_used_ms) return duration_text(*thread.cpu_used_ms);
  const auto& share = thread.appearances.back().cpu_percent;
  return share ? fmt::format("{:.0f}%", *share) : "";
}

void write_cells(const Sheet& sheet, const FollowedThread& thread, std::size_t width) {
  constexpr std::string_view kMarks = ".WR";
  std::size_t next = 0;
  for (const Appearance& seen : thread.appearances) {
    const Occupation activity = sheet.process.groups[seen.group].activity;
    sheet.page.add(std::string(width * (seen.dump - next), ' '))
        .add(fitted(fmt::format("{}{}", kMarks[static_cast<std::size_t>(activity)], seen.group + 1), width),
             seen.part == Part::Culprit ? Style::Red : style_of(activity));
    next = seen.dump + 1;
  }
  sheet.page.add(std::string(width * (sheet.process.dumps.size() - next), ' '));
}

}  // namespace

void write_list(const Sheet& sheet) {
  constexpr std::size_t kCpuWidth = 8;
  constexpr std::size_t kNarrowestName = 20;
  const auto is_listed = [&](const FollowedThread* thread) {
    return sheet.shows_idle || !is_always_idle(sheet, *thread) || is_hot(*thread);
  };
  std::vector<const FollowedThread*> listed;
  std::ranges::copy_if(sheet.threads, std::back_inserter(listed), is_listed);
  // Where CPU times do not decide, the groups' own order does, which has the culprits first.
  std::ranges::stable_sort(listed, {}, [](const FollowedThread* thread) {
    return std::pair(-cpu_of(*thread), std::ranges::min(thread->appearances, {}, &Appearance::group).group);
  });
  const bool has_cpu = !listed.empty() && cpu_of(*listed.front()) >= 0;
  const std::size_t cell =
      fmt::format("w{} ", std::max(sheet.process.groups.size(), sheet.process.dumps.size())).size();
  const std::size_t used = cell * sheet.process.dumps.size() + (has_cpu ? kCpuWidth + 2 : 0) + 1;
  const std::size_t room = std::max(kNarrowestName, sheet.page.width() - std::min(used, sheet.page.width()));

  sheet.page.end();
  if (!listed.empty()) {
    if (has_cpu) sheet.page.add(fmt::format("{:>{}}  ", "CPU", kCpuWidth), Style::Bold);
    for (std::size_t dump = 1; dump <= sheet.process.dumps.size(); ++dump)
      sheet.page.add(fitted(std::to_string(dump), cell), Style::Bold);
    sheet.page.add(" Thread", Style::Bold).end();
  }
  for (const FollowedThread* thread : listed) {
    if (has_cpu) sheet.page.add(fmt::format("{:>{}}  ", listed_cpu(*thread), kCpuWidth));
    write_cells(sheet, *thread, cell);
    const std::string name = printable(thread->name);
    sheet.page.add(" ").add(sheet.verbose ? name : fitted(name, std::min(room, width_of(name)))).end();
  }
  if (!listed.empty()) {
    sheet.page.end();
    sheet.page.wrap("In each dump: R working, W waiting or . idle, and the number of its group.", Style::Dim).end();
  }
  if (const std::size_t hidden = sheet.threads.size() - listed.size(); hidden > 0)
    sheet.page.wrap(fmt::format("Always idle: {}, which --idle shows.", counted(hidden, "thread")), Style::Dim).end();
}

}  // namespace dumpdiag::report
