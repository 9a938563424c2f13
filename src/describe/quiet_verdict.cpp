#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "describe/advice/collecting.hpp"
#include "describe/advice/diagnoses.hpp"
#include "describe/finding/focus.hpp"
#include "describe/quiet.hpp"
#include "describe/words/phrases.hpp"
#include "describe/words/where.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

/// Whoever hands over a thread or two wants to know what they are doing, even if that is nothing.
void say_suspects(const Diagnosis& diagnosis, Finding& finding) {
  constexpr std::uint32_t kMostSuspects = 3;
  const Process& process = diagnosis.process;
  for (std::uint32_t thread = 0; thread < std::min(process.thread_count(0), kMostSuspects); ++thread) {
    const Sighting at{0, thread};
    const Reading& reading = process.reading(at);
    if (process.thread(at).suspicion == model::Suspicion::None || reading.stack == 0) continue;
    const Sentence site = function_name(process.function(reading, telling_frame(process, reading).value_or(0)));
    const bool rests = diagnosis.waits.occupation(at) == Occupation::Idle;
    finding.evidence.push_back(
        {capitalised(say("{} is in {}{}.", thread_phrase(process, at), site,
                         rests ? ", where it seems to be waiting for work, however long that takes" : "")),
         place_of(process, at)});
  }
}

void say_flaw(const Diagnosis& diagnosis, Finding& finding) {
  const Quiet flaw = diagnosis.verdict.quiet;
  say_suspects(diagnosis, finding);
  if (flaw == Quiet::CutShort && diagnosis.process.dump(0).has_cut_lines) {
    finding.headline = "The dumps' lines are cut";
    finding.summary =
        "Long lines are cut at a column, so the names and frames that would show the problem may be lost.";
    finding.advice.emplace_back("Get the dumps as files, and not as copied from a terminal or a log viewer.");
    return;
  }
  if (flaw == Quiet::NotUnwound) {
    finding.headline = "The stacks stop short";
    finding.summary =
        "Most stacks end before any of the program's own functions, so they do not show what it waits for.";
    finding.advice.emplace_back(
        "Install the debug symbols of the C library and the program, and take the dumps again.");
    return;
  }
  const bool is_cut = flaw == Quiet::CutShort;
  finding.headline = is_cut ? "Only part of the process is here" : "The dumps have no stacks";
  finding.summary =
      is_cut ? "Nothing is backed up among these threads, but no dump is whole, and the problem may be in the missing "
               "part."
             : "These dumps list threads but no stack frames, so they do not show what the threads are doing.";
  finding.advice.emplace_back("Get whole dumps with their stacks, written straight to a file.");
}

void say_open_absence(const Process& process, const Absence& absence, Finding& finding) {
  const Sighting at = absence.sightings.back();
  const Piece call{Piece::Kind::Setting, std::string(model::method_of(absence.deadline->frames.front()))};
  const double limit = absence.deadline->seconds->number;
  const Sentence stay = absence.is_certain && absence.seconds
                            ? say("stays away from {} for at least {} s", call, std::lround(*absence.seconds))
                            : say("is away from {} in {}", call, counted(absence.sightings.size(), "dump"));
  const Sentence text = capitalised(
      say("{} {}. The dumps span too little time to show whether it is ever away for over the limit of {} s.",
          thread_phrase(process, at), stay, fmt::format("{}", limit)));
  if (absence.is_certain) {
    finding.headline = "Too short a series to judge a consumer's polling";
    finding.summary = text;
    finding.stage = process.stage(at).name;
  }
  finding.evidence.push_back({absence.is_certain ? "The thread has the same stack there, and used no CPU time." : text,
                              place_of(process, at)});
  finding.advice.insert(finding.advice.begin(),
                        fmt::format("To see whether it polls in time, take a dump every {:.0f} s for {:.0f} s.",
                                    std::max(1.0, limit / 3), limit * 3));
}

/// Why a quiet verdict is not surer.
Evidence unaccounted_threads(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  const auto& threads = diagnosis.verdict.unaccounted;
  const auto is_busy = [&](Sighting at) { return diagnosis.waits.occupation(at) != Occupation::Idle; };
  const auto busy = std::ranges::find_if(threads, is_busy);
  const Sighting at = busy == threads.end() ? threads.front() : *busy;
  const Sentence site = site_name(process, process.reading(at));
  const std::string others =
      threads.size() == 1 ? "" : fmt::format(", nor {}", counted(threads.size() - 1, "other thread"));
  return {capitalised(say(
              "{}{} is never seen at rest{}. {}", thread_phrase(process, at), site.empty() ? "" : say(", in {},", site),
              others,
              is_busy(at) ? "Nothing is known to wait for its work." : "It may be waiting for work, or inside a job.")),
          place_of(process, at)};
}

/// A backlog that only the latest dumps have may be the start of an incident.
void say_onset(const Diagnosis& diagnosis, const Root& burst, Finding& finding) {
  Finding described = finding_of(diagnosis, burst);
  finding.headline = diagnosis.process.dump_count() == 1 ? "A possible backlog" : "A backlog at the end of the series";
  finding.summary = say("{} That may be a burst, or the start of something lasting.", described.lead);
  finding.stage = described.stage;
  finding.where = described.where;
  finding.chain = std::move(described.chain);
  finding.advice.emplace_back("Take three to five more dumps now, five seconds apart, to see whether it lasts.");
}

/// A pipeline that a pack knows, with none of its stages at work.
void say_no_input(const Process& process, const rules::Pack& pack, Finding& finding) {
  Circumstances circumstances{.cause = Cause::NoInput};
  for (const rules::Stage& stage : pack.stages) {
    if (std::ranges::count(process.stages(), &stage, &Stage::definition) > 0) circumstances.stages.insert(&stage);
  }
  circumstances.through = circumstances.stages;
  apply_diagnoses(process, circumstances, finding);
  finding.cause = Cause::NoInput;
  finding.headline = "No input is arriving";
}

Sentence gist_of_concerns(const Verdict& verdict) {
  const auto has_use = [&](ConcernKind kind) {
    return std::ranges::count(verdict.cpu_uses, kind, &diagnose::CpuUse::kind) > 0;
  };
  std::vector<Sentence> parts;
  if (!verdict.stuck.empty()) parts.emplace_back("not every thread gets on");
  if (has_use(ConcernKind::Cpu)) parts.emplace_back("CPU use is high");
  if (verdict.throttled_share) parts.emplace_back("its CPU limit holds it back");
  if (has_use(ConcernKind::Gc)) parts.emplace_back("garbage collection takes much time");
  if (!verdict.growths.empty()) parts.emplace_back("the number of threads is growing");
  return listed(parts);
}

std::string_view next_step(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  if (!diagnosis.verdict.stuck.empty()) return "Check whether anything waits for the threads under Concern.";
  if (!diagnosis.verdict.growths.empty())
    return "Count the threads again in a few minutes. If they are still growing, find the code that starts them.";
  if (!diagnosis.verdict.cpu_uses.empty()) return "Check whether the CPU use under Concern is expected.";
  if (diagnosis.stands_out()) return "Check whether more load explains what has changed.";
  if (!diagnosis.verdict.bursts.empty())
    return "If such bursts are the complaint, take three to five more dumps, closer together, during one.";
  // With too few dumps, how to take more is said anyway.
  if (process.series().total < kEnoughDumps) return "If there is a problem, check that this is the right process.";
  return "If there is a problem, take dumps while it is happening, and check that they are of the right process.";
}

/// What "healthy" rests on: the stage that comes nearest to being the bottleneck.
std::optional<Evidence> busiest_stage(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  std::optional<Evidence> found;
  std::size_t most = 0;
  for (const Stage& stage : process.stages()) {
    std::vector<std::size_t> counts;
    std::optional<Sighting> example;
    std::size_t size = 0;
    for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) {
      size = std::max(size, stage.threads[dump].size());
      counts.push_back(0);
      for (const auto thread : stage.threads[dump]) {
        const Sighting at{dump, thread};
        if (diagnosis.waits.occupation(at) == Occupation::Idle || process.reading(at).outline.own.empty()) continue;
        ++counts.back();
        if (!example) example = at;
      }
    }
    const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    if (size < 2 || !example || total <= most) continue;
    most = total;
    const auto [least, peak] = std::ranges::minmax(counts);
    found = {say("The busiest stage is {}, with {} of its {} threads at work.", stage_phrase(stage),
                 least == peak ? std::to_string(peak) : fmt::format("{} to {}", least, peak), size),
             place_of(process, *example)};
  }
  return found;
}

}  // namespace

Finding quiet_verdict(const Diagnosis& diagnosis) {
  const Process& process = diagnosis.process;
  const Verdict& verdict = diagnosis.verdict;
  const std::string dumps = dumps_phrase(process.series()) + span_phrase(process, 0, process.dump_count() - 1);
  Finding finding{.process = process.series().label,
                  .status = verdict.status,
                  .confidence = verdict.confidence,
                  .headline = "Everything is waiting for work",
                  .summary = fmt::format("No thread is at work or backed up in {}.", dumps)};
  switch (verdict.quiet) {
    case Quiet::Flowing:
      finding.headline = "Work is flowing";
      finding.summary = fmt::format("Threads are at work and nothing {} backed up in {}.",
                                    verdict.bursts.empty() ? "is" : "stays", dumps);
      if (auto busiest = busiest_stage(diagnosis)) {
        finding.evidence.push_back(std::move(*busiest));
      } else if (verdict.cores_at_work > 0) {
        finding.evidence.push_back({fmt::format("The program's threads used {:.0f}% of a core between the dumps.",
                                                verdict.cores_at_work * 100)});
      }
      [[fallthrough]];
    case Quiet::NoWork: finding.advice.emplace_back(next_step(diagnosis)); break;
    case Quiet::NoInput: say_no_input(process, *verdict.unfed_pack, finding); break;
    case Quiet::Onset: say_onset(diagnosis, verdict.bursts[*verdict.onset], finding); break;
    case Quiet::OpenDeadline: break;
    default: say_flaw(diagnosis, finding);
  }
  const bool is_quiet = verdict.status != Status::Inconclusive;
  if (is_quiet && verdict.concern_count() > 0) {
    finding.headline = "No backlog, but " + counted(verdict.concern_count(), "concern");
    finding.summary = say("Nothing is seen to be backed up in {}, but {}.", dumps, gist_of_concerns(verdict));
  }
  if (is_quiet && verdict.concern_count() == 0 && diagnosis.stands_out())
    finding.headline = "No backlog, but busier than " + baseline_phrase(diagnosis);
  if (diagnosis.baseline && diagnosis.changes.empty())
    finding.evidence.push_back(
        {fmt::format("Nothing differs much from {}.", baseline_phrase(diagnosis)), std::nullopt});
  const auto has_cpu_times = [](const Track& track) { return track.cpu_ms.has_value(); };
  if (is_quiet && process.is_go())
    finding.evidence.push_back(
        {"A select may be a blocked send as well as a wait for work, and a dump does not say which."});
  if (verdict.status == Status::Idle && std::ranges::none_of(process.tracks(), has_cpu_times))
    finding.evidence.push_back(
        {"Without CPU times to compare between dumps, a load of short jobs looks the same as none.", std::nullopt});
  if (!verdict.unaccounted.empty() && process.dump_count() > 1)
    finding.evidence.push_back(unaccounted_threads(diagnosis));
  if (verdict.open_absence) say_open_absence(process, *verdict.open_absence, finding);
  if (is_quiet) ask_for_more(process, finding);
  if (finding.restart.empty()) {
    finding.restart = is_quiet && verdict.concern_count() == 0 && !diagnosis.stands_out()
                          ? "Nothing in these dumps calls for a restart or a change of settings."
                          : "Take the next dumps before any restart, which would lose the evidence.";
  }
  finding.lead = finding.summary;
  return finding;
}

}  // namespace dumpdiag::describe
