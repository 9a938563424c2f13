#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dumpdiag/model/function_name.hpp"
#include "report/text/threads/sheet.hpp"
#include "report/thread_list_text.hpp"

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

double cpu_of(const FollowedThread& thread) { return thread.cpu_percent.value_or(thread.cpu_used_ms.value_or(-1)); }

/// A collector has no stack, and a worker may be caught between jobs every time, yet both can use a core.
bool is_hot(const FollowedThread& thread) {
  constexpr double kNoticeablePercent = 5;
  return thread.cpu_percent >= kNoticeablePercent ||
         std::ranges::any_of(thread.appearances,
                             [](const Appearance& seen) { return seen.cpu_percent.value_or(0) >= kNoticeablePercent; });
}

/// More dumps than this get one letter each.
constexpr std::size_t kMostNumberedDumps = 8;

std::string share_text(std::optional<double> percent) { return percent ? fmt::format("{:.0f}%", *percent) : ""; }

void write_cells(const Sheet& sheet, const FollowedThread& thread, std::size_t width) {
  constexpr std::string_view kMarks = ".WR";
  std::size_t next = 0;
  for (const Appearance& seen : thread.appearances) {
    const Occupation activity = sheet.process.groups[seen.group].activity;
    const std::string mark(1, kMarks[static_cast<std::size_t>(activity)]);
    sheet.page.add(std::string(width * (seen.dump - next), ' '))
        .add(width == 1 ? mark : fitted(fmt::format("{}{}", mark, seen.group + 1), width),
             seen.part == Part::Culprit ? Style::Red : style_of(activity));
    next = seen.dump + 1;
  }
  sheet.page.add(std::string(width * (sheet.process.dumps.size() - next), ' '));
}

/// Where the thread is seen most often, at work if it ever is: in the application's code, or else at its call.
std::string_view usual_frame(const Sheet& sheet, const FollowedThread& thread) {
  std::map<std::string_view, std::pair<std::size_t, std::size_t>> votes{{"", {}}};
  for (const Appearance& seen : thread.appearances) {
    const describe::StackGroup& group = sheet.process.groups[seen.group];
    if (group.stack.empty()) continue;
    auto& [busy, all] = votes[sheet.process.frames[group.stack[group.site]].source.function];
    busy += group.activity == Occupation::Idle ? 0 : 1;
    ++all;
  }
  return model::short_name(std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first);
}

void write_threads(const Sheet& sheet, const std::vector<const FollowedThread*>& listed) {
  constexpr std::size_t kNarrowestName = 20;
  const std::size_t dumps = sheet.process.dumps.size();
  const bool has_share = listed.front()->cpu_percent.has_value();
  const bool has_time =
      std::ranges::any_of(listed, [](const FollowedThread* thread) { return thread->cpu_used_ms.has_value(); });
  const auto cpu_cells = [&](const std::string& share, const std::string& time) {
    return (has_share ? fmt::format("{:>4}  ", share) : "") + (has_time ? fmt::format("{:>8}  ", time) : "");
  };
  const std::size_t cell =
      dumps > kMostNumberedDumps ? 1 : fmt::format("w{} ", std::max(sheet.process.groups.size(), dumps)).size();
  const std::size_t used = cell * dumps + cpu_cells("", "").size() + 3;
  const std::size_t room = std::max(2 * kNarrowestName, sheet.page.width() - std::min(used, sheet.page.width()));
  std::size_t name_width = std::string_view("Thread").size();
  for (const FollowedThread* thread : listed) name_width = std::max(name_width, width_of(printable(thread->name)));
  if (!sheet.verbose) name_width = std::min(name_width, room / 2);

  sheet.page.add(cpu_cells("Core", "CPU"), Style::Bold);
  if (cell == 1) sheet.page.add(fitted("Dumps", dumps), Style::Bold);
  for (std::size_t dump = 1; dump <= dumps && cell > 1; ++dump)
    sheet.page.add(fitted(std::to_string(dump), cell), Style::Bold);
  sheet.page.add(fmt::format(" {:{}}  Frame", "Thread", name_width), Style::Bold).end();
  for (const FollowedThread* thread : listed) {
    sheet.page.add(
        cpu_cells(share_text(thread->cpu_percent), thread->cpu_used_ms ? duration_text(*thread->cpu_used_ms) : ""));
    write_cells(sheet, *thread, cell);
    const std::string_view frame = usual_frame(sheet, *thread);
    sheet.page.add(" ").add(frame.empty() ? shortened(thread->name, name_width)
                                          : fitted(thread->name, name_width) + "  ");
    sheet.page.add(sheet.verbose ? std::string(frame) : shortened(frame, room - name_width)).end();
  }
  sheet.page.end();
  sheet.page
      .wrap(fmt::format("In each dump: R working, W waiting or . idle{}.",
                        cell > 1 ? ", and the number of its group" : ""),
            Style::Dim)
      .end();
  if (has_share && dumps == 1)
    sheet.page
        .wrap("With one dump, a share of a core is from a sample, or else an average since the thread started.",
              Style::Dim)
        .end();
}

/// Of all their threads, since many that each use a little add up.
void write_stage_totals(const Sheet& sheet, const std::vector<const FollowedThread*>& listed) {
  struct Total {
    std::optional<double> percent{};
    std::size_t listed = 0;
    std::size_t threads = 0;
    std::string_view name{};
  };
  std::vector<Total> totals(sheet.process.stages.size());
  for (const FollowedThread* thread : listed) ++totals[thread->stage].listed;
  for (const FollowedThread* thread : sheet.threads) {
    Total& total = totals[thread->stage];
    total.name = sheet.process.stages[thread->stage];
    ++total.threads;
    if (thread->cpu_percent) total.percent = total.percent.value_or(0) + *thread->cpu_percent;
  }
  std::erase_if(totals, [](const Total& total) { return total.listed == 0 && total.percent.value_or(0) < 1; });
  if (totals.empty()) return;
  std::ranges::stable_sort(totals, std::greater{},
                           [](const Total& total) { return std::pair(total.percent, total.listed); });
  const bool has_share = totals.front().percent.has_value();
  sheet.page.end();
  sheet.page.add(has_share ? " Core  Threads  Stage" : "Threads  Stage", Style::Bold).end();
  for (const Total& total : totals) {
    if (has_share) sheet.page.add(fmt::format("{:>5}  ", share_text(total.percent)));
    sheet.page.add(fmt::format("{:>7}  ", total.threads)).wrap(total.name).end();
  }
}

}  // namespace

void write_list(const Sheet& sheet) {
  const auto is_listed = [&](const FollowedThread* thread) {
    return sheet.shows_idle || !is_always_idle(sheet, *thread) || is_hot(*thread);
  };
  std::vector<const FollowedThread*> listed;
  std::ranges::copy_if(sheet.threads, std::back_inserter(listed), is_listed);
  // Where CPU times do not decide, the groups' own order does, which has the culprits first.
  std::ranges::stable_sort(listed, {}, [](const FollowedThread* thread) {
    return std::pair(-cpu_of(*thread), std::ranges::min_element(thread->appearances, {}, &Appearance::group)->group);
  });
  sheet.page.end();
  if (!listed.empty()) write_threads(sheet, listed);
  if (const std::size_t hidden = sheet.threads.size() - listed.size(); hidden > 0)
    sheet.page
        .wrap(fmt::format("Always idle: {}, which --idle shows.", counted(hidden, sheet.process.noun)), Style::Dim)
        .end();
  write_stage_totals(sheet, listed);
}

}  // namespace dumpdiag::report
