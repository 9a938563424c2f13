#include "report/thread_list_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dumpdiag/model/function_name.hpp"
#include "report/frame_text.hpp"

namespace dumpdiag::report {
namespace {

/// Enough to tell one job from another, with several groups to a screen.
constexpr std::size_t kOwnFrames = 6;
/// Where no frame is the application's, the libraries' have to tell.
constexpr std::size_t kLeastFrames = 4;

}  // namespace

std::string frame_text(const describe::ListedFrame& frame) {
  const auto& [function, file, line] = frame.source;
  if (!file.empty()) return frame_text(function, file, line);
  if (frame.address == 0) return frame_text(function, frame.module, 0);
  return fmt::format("{} ({}{}{:#x})", function, frame.module, frame.module.empty() ? "" : " ", frame.address);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string extent_text(const describe::ProcessThreads& process) {
  const double seconds = process.seconds.empty() ? 0 : process.seconds.back();
  return fmt::format("{} in {}{}", counted(process.threads.size(), process.noun), counted(process.dumps.size(), "dump"),
                     seconds >= 1 ? fmt::format(" ({:.0f} s)", seconds) : "");
}

std::string duration_text(double milliseconds) {
  if (milliseconds >= 1000) return fmt::format("{:.1f} s", milliseconds / 1000);
  return milliseconds >= 10 || milliseconds < 0.005 ? fmt::format("{:.0f} ms", milliseconds)
                                                    : fmt::format("{:.2f} ms", milliseconds);
}

std::string names_text(const describe::ProcessThreads& process, std::span<const std::uint32_t> threads,
                       std::size_t most) {
  std::string text;
  for (const auto thread : threads.first(std::min(threads.size(), most)))
    text.append(text.empty() ? "" : ", ").append(process.threads[thread].name);
  return threads.size() > most ? fmt::format("{} and {} more", text, threads.size() - most) : text;
}

std::vector<LockRow> lock_rows(const describe::ProcessThreads& process) {
  std::vector<LockRow> rows;
  std::map<std::pair<std::string_view, std::uint32_t>, std::size_t> places;
  for (const describe::ListedLock* lock : describe::locks_in(process)) {
    // A lock without an id is known by its first waiter.
    const std::uint32_t waiter = lock->id.empty() && !lock->waiters.empty() ? lock->waiters.front() : 0;
    const auto [place, is_new] = places.try_emplace({lock->id, waiter}, rows.size());
    if (is_new) rows.push_back({lock});
    rows[place->second].contended += lock->waiters.empty() ? 0 : 1;
  }
  return rows;
}

std::vector<std::uint32_t> telling_frames(const describe::ProcessThreads& process, const describe::StackGroup& group) {
  const auto size = static_cast<std::uint32_t>(group.stack.size());
  std::vector<bool> tells(size);
  std::size_t count = 0;
  const auto choose = [&](describe::Origin origin, std::size_t most) {
    for (std::uint32_t at = 0; at < size && count < most; ++at) {
      const describe::ListedFrame& frame = process.frames[group.stack[at]];
      if (frame.origin != origin || model::is_synthetic(frame.source.function)) continue;
      tells[at] = true;
      // What the application's code calls says more than the primitive far above it.
      if (count++ == 0 && at > 0) tells[at - 1] = true;
    }
  };
  choose(describe::Origin::Application, kOwnFrames);
  if (count == 0) choose(describe::Origin::Library, kLeastFrames);
  if (count == 0) choose(describe::Origin::Runtime, kOwnFrames);

  std::vector<std::uint32_t> places;
  for (std::uint32_t at = 0; at < size; ++at) {
    const bool is_chosen = tells[at] || at == 0 || at == group.call;
    // A line that says "1 more frame" might as well be that frame.
    const std::uint32_t next = places.empty() ? 0 : places.back() + 1;
    if (is_chosen && at == next + 1) places.push_back(next);
    if (is_chosen || (at == next && at + 1 == size)) places.push_back(at);
  }
  return places;
}

}  // namespace dumpdiag::report
