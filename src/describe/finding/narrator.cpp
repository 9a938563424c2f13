#include "describe/finding/narrator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "describe/words/phrases.hpp"
#include "describe/words/where.hpp"

namespace dumpdiag::describe {
namespace {

/// More threads or stages than this are counted, not named.
constexpr std::size_t kMostNamed = 3;

/// What takes the time, which is seldom the function itself. That may be a vendor's, which the reader cannot change.
std::string_view slow_part(Cause cause) {
  switch (cause) {
    case Cause::Database: return "the database's work for {}";
    case Cause::Network: return "the service that {} calls";
    case Cause::Dns: return "the name look-up in {}";
    case Cause::Disk: return "the disk or pipe that {} uses";
    case Cause::Process: return "the child process of {}";
    case Cause::Sleep: return "whatever makes {} sleep";
    default: return "the work in {}";
  }
}

}  // namespace

Narrator::Narrator(const Stretch& stretch, const Root& root, const Focus& focus)
    : process_(stretch.process),
      root_(root),
      focus_(focus),
      moment_(*focus.moment),
      wait_(stretch.waits.link_of(focus.example)),
      site_(function_name(
          process_.function(process_.reading(focus.example), telling_frame(process_, root, focus.example)))) {}

Sentence Narrator::headline() const {
  if (root_.cause == Cause::LockCycle && focus_.thread_count > 1) {
    const std::string_view what = awaited() == Awaited::Space       ? "each other's full queues"
                                  : awaited() == Awaited::ClassInit ? "each other's class initialisers"
                                                                    : "each other";
    return say("{} wait for {}", counted(moment_.culprits.size(), "thread"), what);
  }
  std::string_view phrase = cause_phrase(root_.cause);
  if (root_.cause == Cause::Leak && awaited() == Awaited::Lock) phrase = "waiting on a lock that was never released";
  if (root_.cause == Cause::SelfStarvation && awaited() == Awaited::Resource)
    phrase = "waiting on a pool that it has emptied";
  if (root_.cause == Cause::SelfStarvation && awaited() == Awaited::Reply)
    phrase = "waiting for a reply that it has to read";
  return say("{}: {}", stage_name(process_.stage(focus_.example)), phrase);
}

Sentence Narrator::summary() const {
  const std::string seen = seen_phrase(process_, root_);
  const Sentence opening = say("{} {} {} {}", who(), is(), doing(), seen);
  switch (root_.cause) {
    case Cause::LockCycle:
      return say("{} {} {}{}.", who(),
                 root_.status != Status::Deadlocked ? "may be in a cycle of waits"
                 : is_plural()                      ? "wait for each other"
                                                    : "waits for itself",
                 seen, behind());
    case Cause::SelfStarvation: return say("{}{}. {}.", opening, behind(), starvation());
    case Cause::Leak:
      return say("{}{}. {}.", opening, behind(),
                 awaited() == Awaited::Lock
                     ? "No thread is working under that lock, so some code has probably failed to unlock it"
                     : "No thread is using what the pool has lent, so that has probably leaked");
    case Cause::MissingConsumer:
      if (is_one_stage()) return say("{}{}. No thread drains that queue.", opening, behind());
      return say("{} are blocked on full queues {}{}. No thread drains the last of those queues.", who(), seen,
                 behind());
    case Cause::IdleHolder:
      if (wait_ == nullptr)
        return say("{} {} waiting for a client with a lock held {}{}.", who(), is(), seen, behind());
      return say("{}{}. No session at work has that lock, so an idle transaction holds it.", opening, behind());
    case Cause::MissingSignal:
      return say("{}{}. No thread is doing the work that would end this wait.", opening, behind());
    case Cause::Gc:
      return say("The garbage collector takes most of the process's CPU time {}, so the program barely runs.", seen);
    case Cause::Pinning: return say("{}, which leaves no carrier for any other virtual thread.", opening);
    default: return say("{}{}.", opening, behind());
  }
}

Sentence Narrator::concern() const {
  Sentence what = doing();
  if (!site_.empty() && !what.has(Piece::Kind::Function, site_.plain())) what += say(" in {}", site_);
  return say("{} {} {} {}, with no sign of progress. Nothing is known to wait for that.", who(), is(), what,
             seen_phrase(process_, root_));
}

Words Narrator::words() const {
  Words words{{"who", who()},       {"is", is()},
              {"doing", doing()},   {"seen", seen_phrase(process_, root_)},
              {"behind", behind()}, {"stage", stage_name(process_.stage(focus_.example))}};
  const auto offer = [&](const char* name, Sentence value) {
    if (!value.empty()) words.emplace(name, std::move(value));
  };
  offer("call", call_name(process_, process_.reading(focus_.example)));
  offer("where", site_);
  if (!site_.empty()) offer("work", say(slow_part(root_.cause), site_));
  if (focus_.thread_count == 1) offer("thread", Piece{Piece::Kind::Thread, process_.thread(focus_.example).name});
  if (!moment_.victims.empty()) offer("victims", counted(moment_.victims.size(), "thread"));
  if (const auto seconds = process_.seconds(root_.moments.front().dump, root_.moments.back().dump))
    offer("seconds", fmt::format("{:.0f}", *seconds));
  return words;
}

bool Narrator::is_one_stage() const {
  return std::ranges::all_of(moment_.culprits, [&](std::uint32_t thread) {
    return &process_.stage({moment_.dump, thread}) == &process_.stage(focus_.example);
  });
}

std::pair<std::string, bool> Narrator::count_of(std::vector<std::uint32_t> Moment::* threads) const {
  const auto size_in = [&](const Moment& moment) { return (moment.*threads).size(); };
  const auto [least, most] = std::ranges::minmax(root_.moments | std::views::transform(size_in));
  if (least == most) return {std::to_string(most), false};
  return {least == 0 ? fmt::format("up to {}", most) : fmt::format("{} to {}", least, most), true};
}

Sentence Narrator::who() const {
  if (focus_.thread_count == 1) return thread_phrase(process_, focus_.example);
  const auto& culprits = moment_.culprits;
  if (root_.cause == Cause::LockCycle && culprits.size() > 1 && culprits.size() <= kMostNamed) {
    std::vector<Sentence> names;
    names.reserve(culprits.size());
    for (const auto thread : culprits) names.push_back(thread_name(process_, {moment_.dump, thread}));
    return say(process_.is_go() ? "{}" : "threads {}", listed(names));
  }
  if (!is_one_stage()) return who_by_stage();
  const Sentence name = stage_phrase(process_.stage(focus_.example));
  const std::size_t size = process_.load(process_.track(focus_.example).stage, moment_.dump).size();
  if (culprits.size() == 1) return say("one {} thread at a time", name);
  if (const auto [count, varies] = count_of(&Moment::culprits); varies) return say("{} of the {} threads", count, name);
  if (culprits.size() < size) return say("{} of the {} {} threads", culprits.size(), size, name);
  return culprits.size() == 2 ? say("both {} threads", name) : say("all {} {} threads", culprits.size(), name);
}

/// "4 reader and 8 writer threads"
Sentence Narrator::who_by_stage() const {
  std::map<std::uint32_t, std::size_t> counts;
  for (const auto thread : moment_.culprits) ++counts[process_.track({moment_.dump, thread}).stage];
  if (counts.size() > kMostNamed) return counted(moment_.culprits.size(), "thread");
  std::vector<Sentence> parts;
  parts.reserve(counts.size());
  for (const auto& [stage, count] : counts)
    parts.push_back(say("{} {}", count, stage_phrase(process_.stages()[stage])));
  return say("{} threads", listed(parts));
}

Sentence Narrator::doing() const {
  if (wait_ != nullptr) {
    const Sentence phrase = wait_phrase(process_, focus_.example, wait_->kind);
    const auto is_alike = [&](std::uint32_t thread) {
      const Sighting at{moment_.dump, thread};
      return &process_.reading(at) == &process_.reading(focus_.example) ||
             wait_phrase(process_, at, wait_->kind) == phrase;
    };
    return std::ranges::all_of(moment_.culprits, is_alike) ? phrase
                                                           : brief_wait_phrase(process_, focus_.example, wait_->kind);
  }
  const int descriptor = process_.thread(focus_.example).descriptor.value_or(0);
  if (root_.cause == Cause::Disk && is_one_of(descriptor, 1, 2))
    return descriptor == 1 ? "writing to standard output" : "writing to standard error";
  const std::string work = work_phrase(root_.cause, process_.reading(focus_.example));
  if (!is_one_of(root_.cause, Cause::Cpu, Cause::Sleep, Cause::Unknown) || site_.empty()) return work;
  const Sentence call = function_name(looping_call(process_, root_, focus_.example));
  return call.empty() ? say("{} in {}", work, site_) : say("{} in {} under {}", work, call, site_);
}

Sentence Narrator::behind() const {
  const auto& victims = moment_.victims;
  const bool is_full = root_.signs.has(sign::kFullPool) || root_.signs.has(sign::kFullRequestPool);
  if (victims.empty()) return root_.symptom == Symptom::Saturated && is_full ? ", which leaves none for new work" : "";
  const std::string count = count_of(&Moment::victims).first;
  const bool is_one =
      std::ranges::all_of(root_.moments, [](const Moment& moment) { return moment.victims.size() <= 1; });
  Sentence phrase =
      say(", and {} {} backed up behind {}", count, is_one ? "thread is" : "threads are", is_plural() ? "them" : "it");
  if (const Sentence nearest = pack_label(process_, {moment_.dump, victims.front()}); !nearest.empty())
    phrase += say(", starting with {}", nearest);
  return phrase;
}

std::string Narrator::starvation() const {
  if (awaited() == Awaited::Reply) return "The reply has to be read by the very thread that waits for it";
  if (awaited() != Awaited::Resource) return "The awaited work has no other thread to run on";
  return fmt::format("{} already holds a connection or permit, and the pool has no more",
                     is_plural() ? fmt::format("Each of the {}", moment_.culprits.size()) : "The thread");
}

}  // namespace dumpdiag::describe
