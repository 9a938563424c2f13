#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/text/threads/sheet.hpp"
#include "report/thread_list_text.hpp"

// Frames and lock lines are never wrapped, so that they can be searched for and copied.
namespace dumpdiag::report {
namespace {

std::vector<std::uint32_t> places_to_print(const Sheet& sheet, const describe::StackGroup& group,
                                           std::span<const StackLock> locks) {
  std::vector<std::uint32_t> places(group.stack.size());
  std::iota(places.begin(), places.end(), 0);
  if (sheet.verbose || sheet.whole_stacks) return places;
  // One more at the end, so that the last frame has a neighbour.
  std::vector<bool> is_shown(group.stack.size() + 1);
  is_shown.back() = true;
  for (const auto place : telling_frames(sheet.process, group)) is_shown[place] = true;
  for (const StackLock& lock : locks) {
    if (lock.frame) is_shown[*lock.frame] = true;
  }
  // A line that says "1 frame" might as well be that frame.
  std::erase_if(places, [&](std::uint32_t at) { return !is_shown[at] && !(is_shown[at - 1] && is_shown[at + 1]); });
  return places;
}

}  // namespace

void write_lock_line(const Sheet& sheet, const StackLock& lock) {
  sheet.page.add(kIndent).add("    ").add(lock.text, Style::Yellow).end();
}

void write_stack(const Sheet& sheet, const describe::StackGroup& group, std::span<const StackLock> locks) {
  std::size_t next = 0;
  const auto skip_to = [&](std::size_t place) {
    if (place > next) sheet.page.add(fmt::format("{}  ... {} frames", kIndent, place - next), Style::Dim).end();
    next = place + 1;
  };
  for (const auto place : places_to_print(sheet, group, locks)) {
    skip_to(place);
    const describe::ListedFrame& frame = sheet.process.frames[group.stack[place]];
    const bool is_own = frame.origin == describe::Origin::Application;
    sheet.page.add(kIndent).add("  ").add(frame_text(frame), is_own ? Style::Plain : Style::Dim).end();
    for (; !locks.empty() && locks.front().frame == place; locks = locks.subspan(1))
      write_lock_line(sheet, locks.front());
  }
  skip_to(group.stack.size());
  for (const StackLock& lock : locks) write_lock_line(sheet, lock);
}

}  // namespace dumpdiag::report
