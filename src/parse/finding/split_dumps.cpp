#include "parse/finding/split_dumps.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "parse/building/locks.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse {
namespace {

using model::Dump;
using model::Thread;

/// Each of them is compared with each, and no ticket has so many rotated logs that end in a dump.
constexpr std::size_t kMaxPieces = 200;

/// "catalina.out" for catalina.out.1.gz and for catalina.2026-03-02.out, in letters alone.
std::string stem_of(std::string_view source) {
  if (source.ends_with(".gz")) source.remove_suffix(3);
  std::string stem;
  std::ranges::copy_if(source, std::back_inserter(stem), is_letter);
  return stem;
}

std::optional<double> greatest_age(const Dump& dump) {
  return std::ranges::max_element(dump.threads, {}, &Thread::age_s)->age_s;
}

bool goes_on_in(const Dump& start, const Dump& rest) {
  // The main thread, which is listed first, is as old as the VM's own, which are listed last.
  constexpr double kSameAgeSeconds = 2;
  const auto age = greatest_age(start);
  const auto other_age = greatest_age(rest);
  if (start.source == rest.source || start.format != rest.format ||
      (age && other_age ? std::abs(*age - *other_age) > kSameAgeSeconds
                        : stem_of(start.source) != stem_of(rest.source)))
    return false;
  std::set<std::string_view> ids;
  for (const Thread& thread : start.threads) ids.insert(thread.id);
  return std::ranges::none_of(rest.threads,
                              [&](const Thread& thread) { return !thread.id.empty() && ids.contains(thread.id); });
}

bool has_lost_header(const Thread& thread) { return !thread.named && thread.id.empty(); }

/// Makes room for `count` threads before the dump's, in place of the first if `replaces_first`.
void move_threads(Dump& dump, std::size_t count, bool replaces_first) {
  for (Thread& thread : dump.threads) {
    if (!thread.blocker || !thread.blocker->owner) continue;
    const std::size_t place = *thread.blocker->owner + count;
    thread.blocker->owner = static_cast<std::uint32_t>(place - (replaces_first ? 1 : 0));
    if (place == 0 && replaces_first) thread.blocker->owner.reset();
  }
  if (replaces_first) dump.threads.erase(dump.threads.begin());
}

void continue_thread(Thread& thread, const Thread& rest, model::Symbols& symbols) {
  const auto top = symbols.stack(thread.stack);
  std::vector<model::FrameId> frames(top.begin(), top.end());
  const auto depth = static_cast<std::uint32_t>(frames.size());
  std::ranges::copy(symbols.stack(rest.stack), std::back_inserter(frames));
  thread.stack = symbols.add_stack(frames);
  thread.stack_cut = rest.stack_cut;
  for (model::HeldLock held : rest.holds) {
    if (held.frame) *held.frame += depth;
    thread.holds.push_back(held);
  }
  if (rest.state != model::State::Unknown) thread.state = rest.state;
  if (rest.blocker && (!thread.blocker || thread.blocker->lock.id == 0)) thread.blocker = rest.blocker;
  settle_locks(thread, symbols);
}

void join(const Piece& first, const Piece& second, model::Recording& recording) {
  Dump& dump = recording.dumps[first.dump];
  Dump& rest = recording.dumps[second.dump];
  for (const Dump* part : {&dump, &rest}) {
    const std::string place = fmt::format("{}:{}: ", part->source, part->line);
    std::erase_if(recording.warnings, [&](const model::Warning& warning) {
      return (warning.code == "cut-short" || warning.code == "excerpt") && warning.message.starts_with(place);
    });
  }
  recording.warnings.push_back(
      {"split-dump",
       fmt::format("{}:{}: the dump goes on in {}, so lines after {} are counted on into that file", dump.source,
                   dump.line, rest.source, first.last_line),
       dump.source});
  const bool splits_thread = has_lost_header(rest.threads.front());
  if (splits_thread) continue_thread(dump.threads.back(), rest.threads.front(), recording.symbols);
  move_threads(rest, dump.threads.size(), splits_thread);
  for (Thread& thread : rest.threads) thread.line += first.last_line;
  std::ranges::move(std::exchange(rest.threads, {}), std::back_inserter(dump.threads));
  std::ranges::move(rest.mounted, std::back_inserter(dump.mounted));
  dump.complete = second.has_end;
  dump.lists_monitors |= rest.lists_monitors;
  dump.lists_synchronizers |= rest.lists_synchronizers;
  link_owners(second.ownerships, dump);
}

}  // namespace

void join_pieces(const std::vector<Piece>& pieces, model::Recording& recording) {
  std::vector<std::pair<const Piece*, const Piece*>> pairs;
  std::multiset<const Piece*> uses;
  for (const Piece& first : pieces) {
    if (!first.has_start || pieces.size() > kMaxPieces) continue;
    for (const Piece& second : pieces) {
      if (second.has_start || !goes_on_in(recording.dumps[first.dump], recording.dumps[second.dump])) continue;
      pairs.emplace_back(&first, &second);
      uses.insert({&first, &second});
    }
  }
  for (const auto& [first, second] : pairs) {
    if (uses.count(first) == 1 && uses.count(second) == 1) join(*first, *second, recording);
  }
  for (const Piece& piece : pieces) {
    Dump& dump = recording.dumps[piece.dump];
    if (!piece.has_start && dump.threads.size() > 1 && has_lost_header(dump.threads.front()) &&
        (dump.threads.front().state == model::State::Unknown || dump.threads.front().stack == 0))
      move_threads(dump, 0, true);
  }
  std::erase_if(recording.dumps, [](const Dump& dump) { return dump.threads.empty(); });
}

}  // namespace dumpdiag::parse
