#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

bool is_missing_from(const Process& process, const Root& root, std::uint32_t dump) {
  return process.dump(dump).complete != false && !std::ranges::binary_search(root.moments, dump, {}, &Moment::dump);
}

/// A debugger prints no clock, so the dumps of a process that is wholly blocked are equal to the byte. They count where
/// one dump alone would show the backlog.
bool may_rest_on_copies(const Process& process, const Root& root) {
  const auto is_enough = [](const Sign* sign) {
    return sign->basis == Basis::Dump && sign->weight >= sign::kSureFindingFrom;
  };
  const bool is_blocked_native = process.dump(0).is_native && root.cause != Cause::Cpu;
  return process.series().may_be_copies && (!is_blocked_native || std::ranges::none_of(root.signs.all(), is_enough));
}

/// In three dumps or more, four of every five, which are neither copies nor of one moment.
bool is_a_state(const Process& process, const Root& root) {
  const std::size_t seen = root.moments.size();
  const auto span = process.seconds(root.moments.front().dump, root.moments.back().dump);
  return seen >= kDumpsForHighConfidence && seen * 5 >= witnesses(process, root) * 4 &&
         span.value_or(kOneBreathSeconds) >= kOneBreathSeconds && !may_rest_on_copies(process, root);
}

}  // namespace

bool lasts_to_the_end(const Process& process, const Root& root) {
  for (std::uint32_t dump = root.moments.front().dump; dump < process.dump_count(); ++dump) {
    if (is_missing_from(process, root, dump)) return false;
  }
  return true;
}

Confidence confidence_of(const Process& process, const Root& root) {
  if (root.deadlock_signs.has(sign::kProvenCycle)) return Confidence::High;
  const bool is_narrow = !root.signs.all().empty() && root.signs.score() < sign::kSureFindingFrom;
  // A watchdog has seen the thread stay, but shows it at one moment, and without the others.
  if (root.signs.has(sign::kReportedStuck) && root.cause != Cause::Unknown)
    return std::min(root.confidence, Confidence::Medium);
  if (root.cause == Cause::Unknown || root.signs.has(sign::kPickedOut) ||
      (root.moments.size() == 1 && !root.signs.has(sign::kStandsStill) &&
       (root.symptom != Symptom::Backlog || is_narrow)))
    return Confidence::Low;
  const auto is_cut = [&](const Moment& moment) { return process.dump(moment.dump).complete == false; };
  const bool may_be_in_cut = is_one_of(root.cause, Cause::Leak, Cause::MissingConsumer, Cause::MissingSignal) &&
                             std::ranges::any_of(root.moments, is_cut);
  // With no victims to bear it out, all rests on the culprits' being in a job.
  const Moment& last = root.moments.back();
  const auto is_read_by_names = [&](std::uint32_t thread) {
    return process.reading({last.dump, thread}).signs.basis() < Basis::Series;
  };
  const bool rests_on_names = last.victims.empty() && std::ranges::all_of(last.culprits, is_read_by_names);
  const bool is_sure = is_a_state(process, root) && !is_narrow && !may_be_in_cut && !rests_on_names &&
                       !process.dump(last.dump).has_cut_lines;
  return std::min(root.confidence, is_sure ? Confidence::High : Confidence::Medium);
}

void doubt_rivals(std::vector<Root>& findings) {
  if (findings.size() < 2) return;
  std::map<Sighting, Root*> blamed_on;
  for (Root& root : findings) {
    for (const Moment& moment : root.moments) {
      for (const auto victim : moment.victims) {
        Root* rival = blamed_on.try_emplace({moment.dump, victim}, &root).first->second;
        if (rival->cause == root.cause || rival->is_cycle() || root.is_cycle()) continue;
        root.confidence = std::min(root.confidence, Confidence::Medium);
        rival->confidence = std::min(rival->confidence, Confidence::Medium);
      }
    }
  }
}

}  // namespace dumpdiag::diagnose
