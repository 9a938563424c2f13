#include <algorithm>

#include "diagnose/roots/roots.hpp"
#include "diagnose/verdict/judging.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A timer or a poller wakes by itself, and uses less than this much CPU time in each second without any input.
constexpr double kTimersMs = 10;

/// All the timers of a large product that has no input use less than this share of a core together.
constexpr double kAllTimersCores = 0.05;

/// A server's jobs may be so short that no dump catches one, and spread so thinly that no one thread stands out.
double cores_at_work(const Process& process) {
  double used_ms = 0;
  for (const Track& track : process.tracks()) {
    const bool is_the_vms = is_one_of(process.stages()[track.stage].role, Role::Background, Role::Collector) ||
                            process.reading(track.sightings.front()).stack == 0;
    if (track.harmless == nullptr && !is_the_vms) used_ms += track.cpu_ms.value_or(0);
  }
  const double span_ms = process.seconds(0, process.dump_count() - 1).value_or(0) * 1000;
  return span_ms > 0 && used_ms > span_ms * kAllTimersCores ? used_ms / span_ms : 0;
}

/// Whether the thread handled anything.
bool had_work(const Process& process, const Waits& waits, const Track& track) {
  const Stage& stage = process.stages()[track.stage];
  if (track.harmless != nullptr) return false;
  const double seconds = process.seconds(track.sightings.front().dump, track.sightings.back().dump).value_or(0);
  return std::ranges::any_of(track.sightings, [&](Sighting at) {
    const Reading& reading = process.reading(at);
    if (waits.occupation(at) == Occupation::Working) return !reading.outline.own.empty();
    if (waits.occupation(at) == Occupation::Waiting) return track.progress == Progress::Moving || process.serves(at);
    if (!reading.outline.application.empty() &&
        reading.outline.job().size() != process.reading(track.sightings.front()).outline.job().size())
      return true;
    const auto is_timed = [&](Sighting each) { return process.reading(each).is_timed; };
    const bool wakes_by_itself =
        reading.primitive == Primitive::Select || std::ranges::any_of(track.sightings, is_timed);
    const bool has_a_job = stage.definition != nullptr || !reading.outline.application.empty() ||
                           (reading.awaited == Awaited::Task && !reading.in(Context::Scheduled));
    return has_a_job && reading.primitive != Primitive::None && stage.role != Role::Background && track.cpu_ms &&
           track.progress == Progress::Moving &&
           (!wakes_by_itself || (seconds > 0 && track.cpu_ms > kTimersMs * seconds));
  });
}

/// A thread is accounted for if it is seen at rest, or in its own loop, or to get from one thing to another.
bool is_accounted_for(const Process& process, const Waits& waits, const Track& track) {
  const auto is_idle = [&](Sighting at) {
    const Reading& reading = process.reading(at);
    const bool is_unnamed = reading.outline.own.empty() && process.dump(0).is_native;
    return waits.occupation(at) == Occupation::Idle &&
           (reading.in_job() || reading.at_rest() || (reading.signs.score() < 0 && !is_unnamed));
  };
  if (track.harmless != nullptr || (process.dump_count() > 1 && !process.is_there_throughout(track)) ||
      std::ranges::any_of(track.sightings, is_idle))
    return true;
  return process.reading(track.sightings.front()).outline.own.empty() && !process.dump(0).is_native;
}

/// Without unwinding tables a debugger stops in the C library, where waiting for a lock and for work look the same.
bool failed_to_unwind(const Process& process) {
  const auto stops_short = [&](const Track& track) {
    const Reading& reading = process.reading(track.sightings.back());
    const auto frames = process.symbols().stack(reading.stack);
    return !frames.empty() && process.symbols().function(frames.back()) == "??" && reading.outline.own.empty();
  };
  return process.dump(0).is_native &&
         std::ranges::count_if(process.tracks(), stops_short) * 2 > std::ssize(process.tracks());
}

std::optional<Quiet> flaw_in(const Process& process) {
  const auto& dumps = process.series().dumps;
  const auto is_cut = [](const model::Dump* dump) { return dump->complete == false; };
  const auto says_nothing = [&](const model::Dump* dump) {
    return is_cut(dump) ||
           std::ranges::all_of(dump->threads, [](const model::Thread& thread) { return thread.stack == 0; });
  };
  if (std::ranges::all_of(dumps, is_cut)) return Quiet::CutShort;
  if (std::ranges::all_of(dumps, says_nothing)) return Quiet::NoStacks;
  return failed_to_unwind(process) ? std::optional(Quiet::NotUnwound) : std::nullopt;
}

/// Whether a burst reaches the end of the series, and so may be the start of an incident.
bool may_last(const Process& process, const Root& burst) {
  if (burst.moments.back().dump + 1 < process.dump_count() || burst.cause == Cause::Unknown) return false;
  // A busy system has a short line, or one behind a thread that computes, in some dump or other.
  const bool is_short =
      burst.signs.has(sign::kLine) || burst.signs.has(sign::kHalfTheStage) || burst.signs.has(sign::kBlockedLoop);
  return burst.moments.size() > 1 || process.dump_count() < kDumpsForHighConfidence ||
         (!is_short && burst.cause != Cause::Cpu);
}

/// A pipeline whose pack has words for a lack of input, with none of its stages at work.
const rules::Pack* unfed_pack(const Process& process, const Waits& waits) {
  for (const auto* pack : process.facts().packs()) {
    const auto is_its = [&](const rules::Stage* definition) {
      return std::ranges::any_of(pack->stages, [&](const rules::Stage& stage) { return &stage == definition; });
    };
    const auto is_present = [&](const rules::Stage* definition) {
      return std::ranges::count(process.stages(), definition, &Stage::definition) > 0;
    };
    const auto speaks_of_it = [&](const rules::Diagnosis& diagnosis) {
      return std::ranges::count(diagnosis.causes, Cause::NoInput) > 0 &&
             (diagnosis.stages.empty() || std::ranges::any_of(diagnosis.stages, is_present)) &&
             (diagnosis.through.empty() || std::ranges::any_of(diagnosis.through, is_present));
    };
    const auto is_fed = [&](const Track& track) {
      return is_its(process.stages()[track.stage].definition) && had_work(process, waits, track);
    };
    if (std::ranges::any_of(pack->diagnoses, speaks_of_it) &&
        std::ranges::any_of(process.stages(), is_its, &Stage::definition) &&
        std::ranges::none_of(process.tracks(), is_fed))
      return pack;
  }
  return nullptr;
}

/// The longest absence that the dumps leave open to be over its limit.
std::optional<Absence> open_absence(const Process& process) {
  auto absences = find_absences(process);
  std::erase_if(absences, [&](const Absence& absence) {
    if (absence.sightings.front().dump > 0 && absence.sightings.back().dump + 1 < process.dump_count()) return true;
    // One look at a consumer at work says nothing. One that pauses may be set to pause for too long.
    const bool pauses = process.reading(absence.sightings.front()).primitive == Primitive::Sleep &&
                        process.seconds(0, process.dump_count() - 1) <= absence.deadline->seconds->number;
    return absence.sightings.size() == 1 && !pauses;
  });
  if (absences.empty()) return std::nullopt;
  return std::ranges::max(absences, {}, [](const Absence& each) { return std::pair(each.is_certain, each.seconds); });
}

Quiet quiet_of(const Process& process, const Waits& waits, Verdict& verdict) {
  if (const auto flaw = flaw_in(process)) return *flaw;
  const auto onset = std::ranges::find_if(verdict.bursts, [&](const Root& burst) { return may_last(process, burst); });
  if (onset != verdict.bursts.end()) {
    verdict.onset = onset - verdict.bursts.begin();
    return Quiet::Onset;
  }
  verdict.open_absence = open_absence(process);
  if (verdict.open_absence && verdict.open_absence->is_certain) return Quiet::OpenDeadline;
  if (!verdict.bursts.empty()) return Quiet::Flowing;
  verdict.unfed_pack = unfed_pack(process, waits);
  if (verdict.unfed_pack != nullptr) return Quiet::NoInput;
  verdict.cores_at_work = cores_at_work(process);
  return verdict.cores_at_work > 0 ||
                 std::ranges::any_of(process.tracks(),
                                     [&](const Track& track) { return had_work(process, waits, track); })
             ? Quiet::Flowing
             : Quiet::NoWork;
}

}  // namespace

void judge_quiet(const Process& process, const Waits& waits, Verdict& verdict) {
  verdict.quiet = quiet_of(process, waits, verdict);
  if (verdict.quiet > Quiet::Flowing) return;
  verdict.status = verdict.quiet == Quiet::Flowing ? Status::Healthy : Status::Idle;
  for (const Track& track : process.tracks()) {
    const Sighting last = track.sightings.back();
    if (!verdict.explained[last.dump][last.thread] && !is_accounted_for(process, waits, track))
      verdict.unaccounted.push_back(last);
  }
  // Without CPU times, neither a light load nor a loop that has stopped can be told from an idle one.
  const bool has_cpu_times =
      std::ranges::any_of(process.tracks(), [](const Track& track) { return track.cpu_ms.has_value(); });
  // Nor does a dump say whether a goroutine in a select is there to receive or to send.
  const bool is_sure = !process.is_go() && process.whole_dump_count() >= kDumpsForHighConfidence &&
                       !process.series().may_be_copies && verdict.bursts.empty() && verdict.concern_count() == 0 &&
                       verdict.unaccounted.empty() && !verdict.open_absence &&
                       (has_cpu_times || verdict.status == Status::Healthy);
  // Counted goroutines cannot be followed, nor always a send told from a receive.
  if (process.dump_count() > 1 && !process.is_counted())
    verdict.confidence = is_sure ? Confidence::High : Confidence::Medium;
}

}  // namespace dumpdiag::diagnose
