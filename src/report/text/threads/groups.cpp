#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "report/text/threads/sheet.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report {
namespace {

using describe::Part;
using describe::Tally;

/// Without --verbose, longer lists are cut to these.
constexpr std::size_t kNamesListed = 3;
constexpr std::size_t kIdleStagesListed = 8;

Page& label(const Sheet& sheet, std::string_view text) {
  constexpr std::size_t kWidth = 9;
  return sheet.page.add(kIndent).add(fitted(text, kWidth), Style::Dim);
}

/// As many as fit on a line, or with --verbose all, a line each.
template <typename Name>
void write_names(const Sheet& sheet, std::string_view noun, const std::vector<std::uint32_t>& items, Name name_of) {
  const std::string title = fmt::format("{}{}", noun, items.size() == 1 ? "" : "s");
  if (sheet.verbose) {
    for (const auto& item : items) label(sheet, &item == items.data() ? title : "").add(name_of(item)).end();
    return;
  }
  constexpr std::size_t kLabelAndCount = 28;
  const std::size_t room = sheet.page.width() - kLabelAndCount;
  std::string line = printable(name_of(items.front()));
  std::size_t shown = 1;
  for (; shown < std::min(items.size(), kNamesListed); ++shown) {
    const std::string next = ", " + printable(name_of(items[shown]));
    if (width_of(line) + width_of(next) > room) break;
    line += next;
  }
  if (shown == items.size()) {
    label(sheet, title).wrap(line).end();
  } else {
    label(sheet, title).add(fitted(line, std::min(room, width_of(line))));
    sheet.page.add(fmt::format(" and {} more", items.size() - shown)).end();
  }
}

/// `wanted` has the ids of the locks that have waiters.
std::vector<StackLock> locks_of_group(const Sheet& sheet, const Tally& tally,
                                      const std::set<std::string_view>& wanted) {
  std::vector<StackSample> samples;
  for (const auto thread : tally.threads) {
    for (const describe::Appearance& seen : sheet.process.threads[thread].appearances) {
      if (seen.group == tally.group) samples.push_back({thread, &seen});
    }
  }
  std::vector<StackLock> locks = stack_locks(sheet.process, samples);
  if (sheet.verbose || sheet.whole_stacks) return locks;
  // Every busy worker of a pool holds a synchronizer of its own, which says nothing.
  std::erase_if(locks, [&](const StackLock& lock) {
    return !lock.frame && std::ranges::none_of(lock.ids, [&](std::string_view id) { return wanted.contains(id); });
  });
  return locks;
}

void write_group(const Sheet& sheet, const Tally& tally, const std::set<std::string_view>& wanted) {
  const describe::StackGroup& group = sheet.process.groups[tally.group];
  sheet.page.end();
  sheet.page
      .add(fitted(fmt::format("#{}", tally.group + 1),
                  std::max(kIndent.size(), fmt::format("#{} ", tally.group + 1).size())),
           Style::Dim)
      .add(counted(tally.threads.size(), sheet.process.noun), Style::Bold)
      .add("  ");
  write_activity(sheet, group, tally.part);

  if (sheet.process.dumps.size() > 1) label(sheet, "By dump").wrap(joined(tally.counts, " ")).end();
  const auto stage_name = [&](std::uint32_t stage) { return sheet.process.stages[stage]; };
  // A thread that is alone in its stage gives it its name.
  if (tally.threads.size() > 1 || stage_name(tally.stages.front()) != sheet.process.threads[tally.threads.front()].name)
    write_names(sheet, "Stage", tally.stages, stage_name);
  write_names(sheet, "Thread", tally.threads, [&](std::uint32_t thread) { return sheet.process.threads[thread].name; });
  write_stack(sheet, group, locks_of_group(sheet, tally, wanted));
}

void write_folded(const Sheet& sheet, const std::vector<const Tally*>& folded) {
  std::vector<bool> is_counted(sheet.process.threads.size());
  std::map<std::uint32_t, std::size_t> sizes;
  for (const Tally* tally : folded) {
    for (const auto thread : tally->threads) {
      if (!is_counted[thread]) ++sizes[sheet.process.threads[thread].stage];
      is_counted[thread] = true;
    }
  }
  std::vector<std::pair<std::uint32_t, std::size_t>> stages(sizes.begin(), sizes.end());
  std::ranges::stable_sort(stages, std::greater{}, [](const auto& stage) { return stage.second; });

  sheet.page.end();
  sheet.page
      .wrap(fmt::format(
                "Idle{}: {} in {}, which --idle shows", sheet.process.dumps.size() > 1 ? " in a dump or more" : "",
                counted(std::ranges::count(is_counted, true), sheet.process.noun), counted(folded.size(), "group")),
            Style::Bold)
      .end();
  std::size_t rest = 0;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const auto [stage, size] = stages[i];
    if (sheet.verbose || (i < kIdleStagesListed && (size > 1 || stages.size() <= kIdleStagesListed))) {
      sheet.page.add(fmt::format("{:>7}  ", size)).wrap(sheet.process.stages[stage]).end();
    } else {
      rest += size;
    }
  }
  if (rest > 0) sheet.page.add(fmt::format("{:>7}  in smaller stages", rest), Style::Dim).end();
}

}  // namespace

void write_groups(const Sheet& sheet) {
  std::set<std::string_view> wanted;
  for (const describe::ListedLock& lock : sheet.process.locks) {
    if (!lock.waiters.empty()) wanted.insert(lock.id);
  }
  std::vector<const Tally*> folded;
  for (const Tally& tally : sheet.tallies) {
    if (sheet.shows_idle || sheet.process.groups[tally.group].activity != describe::Occupation::Idle ||
        tally.part != Part::None) {
      write_group(sheet, tally, wanted);
    } else {
      folded.push_back(&tally);
    }
  }
  if (!folded.empty()) write_folded(sheet, folded);
}

}  // namespace dumpdiag::report
