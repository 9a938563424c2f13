#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "describe/explain/readings.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

std::string activity_words(const Reading& reading) {
  switch (reading.occupation()) {
    case Occupation::Waiting: return fmt::format("waiting {}", model::word(reading.awaited));
    case Occupation::Working: return fmt::format("working {}", model::word(reading.cause));
    default: return "idle";
  }
}

std::vector<std::string> remarks_on(const Diagnosis& diagnosis, Sighting at) {
  const Process& process = diagnosis.process;
  const Reading& reading = process.reading(at);
  std::vector<std::string> remarks;
  const Occupation occupation = diagnosis.waits.occupation(at);
  if (!reading.in_job() && occupation != Occupation::Idle) {
    remarks.push_back(
        fmt::format("It is taken to be {} after all, for its part in a wait chain.", model::word(occupation)));
  } else if (reading.stance() == diagnose::Stance::Unsure) {
    remarks.emplace_back("Its stack does not tell whether it is at rest or in a job, so it counts as idle.");
  } else if (reading.in_job() && occupation == Occupation::Idle) {
    remarks.emplace_back("It only waits for its turn to be idle.");
  }
  if (const Link* link = diagnosis.waits.link_of(at); link != nullptr && !link->releasers.empty())
    remarks.push_back(fmt::format("It waits for {}.", process.stage({at.dump, link->releasers.front()}).name));
  if (const auto* harmless = process.track(at).harmless) remarks.push_back("Harmless: " + harmless->reason);
  return remarks;
}

std::vector<FrameReading> frame_readings(const Process& process, const Reading& reading, const rules::RuleBook& book) {
  std::vector<FrameReading> frames;
  for (const auto& entries : process.facts().rules_for(reading.stack)) {
    const auto position = static_cast<std::uint32_t>(frames.size());
    FrameReading& frame = frames.emplace_back(FrameReading{.function = std::string(process.function(reading, position)),
                                                           .is_operation = reading.in_job() && position == reading.call,
                                                           .is_site = position == reading.outline.site()});
    for (const auto* entry : std::views::reverse(entries)) {
      const rules::Pack& pack = book.packs()[entry->pack];
      const rules::Meaning& meaning = entry->rule->meaning;
      std::string says = rules::describe(meaning);
      const bool is_far_out = position > reading.outline.site();
      const bool is_minor =
          says ==
          rules::describe({.code = meaning.code, .hints = is_far_out ? meaning.hints : rules::Flags<rules::Hint>{}});
      frame.rules.push_back({.rule = fmt::format("{}/frames[{}]", pack.name, entry->rule - pack.frames.data()),
                             .pattern = std::string(entry->pattern),
                             .says = std::move(says),
                             .is_minor = is_minor});
    }
  }
  return frames;
}

/// By dump and thread, for those that have one.
std::map<std::pair<std::uint32_t, std::uint32_t>, Part> parts_in_findings(const Diagnosis& diagnosis) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, Part> parts;
  for (const Root& root : diagnosis.verdict.findings) {
    for (const Moment& moment : root.moments) {
      const auto give = [&](std::uint32_t thread, Part part) {
        Part& known = parts[{in_whole(diagnosis.series, root, {moment.dump, thread}).dump, thread}];
        known = std::max(known, part);
      };
      for (const auto thread : moment.victims) give(thread, Part::Victim);
      for (const auto thread : moment.culprits) give(thread, Part::Culprit);
    }
  }
  return parts;
}

bool is_declared_idle(const Process& process, const Reading& reading, const rules::RuleBook& book) {
  const auto says_idle = [&](const rules::FrameIndex::Entry* entry) {
    return book.packs()[entry->pack].is_built_in &&
           is_one_of(entry->rule->meaning.waits_for, Awaited::Task, Awaited::Work);
  };
  return reading.at_rest() && std::ranges::any_of(process.facts().rules_for(reading.stack), [&](const auto& entries) {
           return std::ranges::any_of(entries, says_idle);
         });
}

}  // namespace

std::string stage_rule(const Process& process, const rules::Stage* definition) {
  for (const auto* pack : process.facts().packs()) {
    if (std::ranges::any_of(pack->stages, [&](const rules::Stage& stage) { return &stage == definition; }))
      return fmt::format("{}/{}", pack->name, definition->id);
  }
  return "";
}

std::vector<StackReading> stack_readings(const Diagnosis& diagnosis, const rules::RuleBook& book,
                                         const IsAsked& is_asked) {
  const Process& process = diagnosis.process;
  struct Alike {
    Sighting first{};
    const Track* latest = nullptr;
    std::size_t count = 0;
    Part part = Part::None;
  };
  const auto parts = parts_in_findings(diagnosis);
  std::vector<Alike> groups;
  std::map<std::pair<const Reading*, std::uint32_t>, std::size_t> places;
  for (const Track& track : process.tracks()) {
    for (const Sighting at : track.sightings) {
      if (process.thread(at).stack == 0 || !is_asked(at)) continue;
      const auto [place, is_new] = places.try_emplace({&process.reading(at), track.stage}, groups.size());
      if (is_new) groups.push_back({.first = at});
      Alike& group = groups[place->second];
      if (std::exchange(group.latest, &track) != &track) ++group.count;
      if (const auto known = parts.find({at.dump, at.thread}); known != parts.end() && known->second > group.part) {
        group.part = known->second;
        group.first = at;
      }
    }
  }
  std::ranges::stable_sort(groups, std::greater{}, [&](const Alike& group) {
    return std::tuple(group.part, diagnosis.waits.occupation(group.first), group.count);
  });

  std::vector<StackReading> readings;
  readings.reserve(groups.size());
  for (const auto& [at, latest, count, part] : groups) {
    readings.push_back({.stage = process.stage(at).name,
                        .stage_rule = stage_rule(process, process.stage(at).definition),
                        .thread_count = count,
                        .example = {process.thread(at).name, process.thread(at).id, place_of(process, at)},
                        .part = part,
                        .is_declared_idle = part == Part::None && is_declared_idle(process, process.reading(at), book),
                        .activity = activity_words(process.reading(at)),
                        .signs = sign_uses(process.reading(at).signs),
                        .remarks = remarks_on(diagnosis, at),
                        .frames = frame_readings(process, process.reading(at), book)});
  }
  return readings;
}

}  // namespace dumpdiag::describe
