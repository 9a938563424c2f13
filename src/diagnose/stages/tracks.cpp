#include <algorithm>
#include <cmath>

#include "dumpdiag/diagnose/process.hpp"

namespace dumpdiag::diagnose {
namespace {

/// CPU time that a thread can gain between two dumps without running at all: a few units of the last digit printed.
constexpr double kCpuNoiseMs = 0.03;
/// The VM wakes one of the threads that are blocked on a monitor now and then, just to have it check.
constexpr double kBlockedCpuNoiseMs = 1;
/// A signal, or a time-out that is retried, costs up to this. Finishing one request and starting another costs more.
constexpr double kWakeUpMs = 0.2;
/// A timed wait in a loop wakes by design. Polling costs up to this in each second.
constexpr double kPollingMs = 1;

/// `top` and `ps` count in ticks of 10 ms or more, in which a thread can do a lot without a trace.
bool has_fine_cpu_times(const model::Dump& dump) {
  return std::ranges::any_of(dump.threads, [](const model::Thread& thread) {
    return thread.cpu_ms && std::abs(std::remainder(*thread.cpu_ms, 1.0)) > 1e-4;
  });
}

const rules::Harmless* harmless_rule(const rules::Facts& facts, const model::Thread& thread, bool is_idle) {
  for (const auto* pack : facts.packs()) {
    for (const auto& rule : pack->harmless) {
      if ((is_idle || !rule.idle) && (rule.frames.empty() || facts.has_frame(thread.stack, rule.frames)) &&
          (rule.threads.empty() || rule.threads.matches(thread.name))) {
        return &rule;
      }
    }
  }
  return nullptr;
}

}  // namespace

void Process::follow_threads() {
  /// Without ids, threads of the same name are told apart by their order.
  struct Namesakes {
    std::string_view identity;
    std::uint32_t first;
    std::uint32_t latest;
  };
  constexpr std::uint32_t kNoNamesake = 0;
  constexpr std::uint32_t kUsualDumps = 5;
  std::vector<Namesakes> all;
  model::HashIndex by_identity;
  std::vector<std::uint32_t> next_namesake;
  const auto new_track = [&] {
    tracks_.emplace_back().sightings.reserve(std::min(dump_count(), kUsualDumps));
    next_namesake.push_back(kNoNamesake);
    return static_cast<std::uint32_t>(tracks_.size() - 1);
  };
  // Counted goroutines are listed by how many share a stack, so a place in the list says nothing.
  std::map<model::StackId, std::string> stack_names;
  const auto identity_by_stack = [&](model::StackId stack) -> const std::string& {
    return stack_names.try_emplace(stack, "stack " + std::to_string(stack)).first->second;
  };
  tracks_.reserve(thread_count(0));
  for (std::uint32_t number = 0; number < dump_count(); ++number) {
    for (std::uint32_t index = 0; index < thread_count(number); ++index) {
      const model::Thread& one = thread({number, index});
      const std::string_view identity = !one.id.empty() ? one.id : is_go() ? identity_by_stack(one.stack) : one.name;
      const std::size_t hash = std::hash<std::string_view>()(identity);
      std::uint32_t track = 0;
      if (const auto known = by_identity.find(hash, [&](std::uint32_t id) { return all[id].identity == identity; })) {
        Namesakes& namesakes = all[*known];
        const bool is_another = tracks_[namesakes.latest].sightings.back().dump == number;
        track = is_another ? next_namesake[namesakes.latest] : namesakes.first;
        if (is_another && track == kNoNamesake) {
          track = new_track();
          next_namesake[namesakes.latest] = track;
        }
        namesakes.latest = track;
      } else {
        track = new_track();
        by_identity.add(hash, all.size());
        all.push_back({identity, track, track});
      }
      rows_[number][index].track = track;
      tracks_[track].sightings.push_back({number, index});
    }
  }
  has_fine_cpu_ = has_fine_cpu_times(dump(0));
  if (is_go() && dump_count() > 1) note_children();
  for (Track& each : tracks_) measure(each);
}

Progress Process::progress(Sighting from, Sighting to) const {
  const model::Thread& before = thread(from);
  const model::Thread& after = thread(to);
  if (before.stack != after.stack && before.stack_cut == after.stack_cut) return Progress::Moving;
  if (is_go()) return goroutine_progress(from, to);
  if (!before.cpu_ms || !after.cpu_ms) return Progress::Unchanged;
  const double used = *after.cpu_ms - *before.cpu_ms;
  if (used <= (before.state == model::State::Blocked ? kBlockedCpuNoiseMs : kCpuNoiseMs))
    return has_fine_cpu_ ? Progress::Still : Progress::Unchanged;
  const double ticking = reading(from).is_timed ? kPollingMs * seconds(from.dump, to.dump).value_or(1) : kWakeUpMs;
  return used > ticking ? Progress::Moving : Progress::Unchanged;
}

void Process::measure(Track& track) const {
  const model::Thread& first = thread(track.sightings.front());
  const model::Thread& last = thread(track.sightings.back());
  const auto is_idle = [&](Sighting at) { return !reading(at).in_job(); };
  track.harmless = harmless_rule(facts_, last, std::ranges::all_of(track.sightings, is_idle));
  if (dump_count() == 1 && last.waited_s) track.progress = Progress::Still;
  if (track.sightings.size() < 2) return;
  if (first.cpu_ms && last.cpu_ms) track.cpu_ms = std::max(0.0, *last.cpu_ms - *first.cpu_ms);
  track.progress = Progress::Still;
  for (std::size_t i = 1; i < track.sightings.size(); ++i) {
    track.progress = std::min(track.progress, progress(track.sightings[i - 1], track.sightings[i]));
  }
}

bool Process::is_there_throughout(const Track& track) const {
  if (dump_count() == 1) return track.progress == Progress::Still;
  if (track.sightings.size() < 2 || track.sightings.size() == dump_count()) return track.sightings.size() > 1;
  const auto is_whole = [&](Sighting at) { return dump(at.dump).complete != false; };
  return whole_dumps_ > 1 && static_cast<std::size_t>(std::ranges::count_if(track.sightings, is_whole)) == whole_dumps_;
}

bool Process::stays_throughout(const Track& track) const {
  return track.progress != Progress::Moving && is_there_throughout(track);
}

}  // namespace dumpdiag::diagnose
