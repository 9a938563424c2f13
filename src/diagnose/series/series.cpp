#include "dumpdiag/diagnose/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnose/series/grouping.hpp"
#include "diagnose/series/process_identity.hpp"

namespace dumpdiag::diagnose {
namespace {

using model::Dump;
using model::Warning;

std::string place_of(const Dump& dump) {
  // A time stamp, and with jcmd a pid, come before the first dump in a file.
  constexpr std::uint64_t kPreambleLines = 3;
  return dump.line > kPreambleLines ? fmt::format("{}:{}", dump.source, dump.line) : dump.source;
}

/// Puts the dumps in the order of `clock`, if it gives a time for each.
template <typename Clock>
bool order_by(Series& series, Clock clock) {
  std::vector<std::pair<double, const Dump*>> timed;
  for (const Dump* dump : series.dumps) {
    const std::optional<double> time = clock(*dump);
    if (!time) return false;
    timed.emplace_back(*time, dump);
  }
  std::ranges::stable_sort(timed, {}, [](const auto& entry) { return entry.first; });
  series.dumps.clear();
  for (const auto& [time, dump] : timed) {
    series.dumps.push_back(dump);
    series.seconds.push_back(time - timed.front().first);
  }
  return true;
}

void drop_copies(Series& series, std::vector<Warning>& warnings) {
  std::vector<const Dump*> kept;
  std::map<std::pair<std::string, std::optional<double>>, std::size_t> by_clock;
  std::vector<std::pair<const Dump*, const Dump*>> copies;
  for (const Dump* dump : series.dumps) {
    const std::pair clock(dump->time ? dump->time->iso : "", dump->threads.front().age_s);
    const auto [entry, is_new] = by_clock.try_emplace(clock, kept.size());
    const Dump* earlier = is_new ? nullptr : kept[entry->second];
    const bool is_copy = earlier != nullptr && (repeats(*dump, *earlier) || repeats(*earlier, *dump));
    if (is_copy && (dump->time || clock.second)) {
      if (earlier->complete == false && repeats(*earlier, *dump)) std::swap(kept[entry->second], dump);
      copies.emplace_back(dump, kept[entry->second]);
      continue;
    }
    series.may_be_copies = series.may_be_copies || is_copy;
    entry->second = kept.size();
    kept.push_back(dump);
  }
  series.dumps = std::move(kept);
  if (!copies.empty()) {
    const auto [copy, original] = copies.front();
    const auto more = copies.size() > 1 ? fmt::format(" (and {} more like it)", copies.size() - 1) : "";
    warnings.push_back(
        {"duplicate-dump",
         fmt::format("{}: the same dump as {}, so it counts once{}", place_of(*copy), place_of(*original), more),
         copy->source});
  }
  if (series.may_be_copies) {
    const Dump& first = *series.dumps.front();
    warnings.push_back({"identical-dumps",
                        fmt::format("{}: dumps of this process are identical and have no time stamp; they count "
                                    "separately, so check that they are not copies",
                                    first.source),
                        first.source});
  }
}

/// A log may quote a stuck thread or two. Beside real dumps, such an excerpt has no place in time and adds nothing.
void drop_excerpts(Series& series, std::vector<Warning>& warnings) {
  const auto is_excerpt = [](const Dump* dump) { return dump->complete == false && !dump->time; };
  const auto is_real = [](const Dump* dump) { return dump->complete != false && dump->time; };
  const auto first = std::ranges::find_if(series.dumps, is_excerpt);
  if (first == series.dumps.end() || std::ranges::none_of(series.dumps, is_real)) return;
  warnings.push_back(
      {"excerpt-ignored",
       fmt::format("{}: only an excerpt without a time stamp, so the whole dumps are used instead", place_of(**first)),
       (*first)->source});
  std::erase_if(series.dumps, is_excerpt);
}

/// The thread in which a dump breaks off has lost its outer frames, or its locks, and would seem to have moved.
void drop_broken_threads(Series& series) {
  const auto is_whole = [](const Dump* dump) { return dump->complete != false; };
  if (std::ranges::none_of(series.dumps, is_whole)) return;
  std::erase_if(series.dumps, [&](const Dump* dump) {
    return !is_whole(dump) && dump->threads.size() == 1 && dump->threads.front().suspicion == model::Suspicion::None;
  });
  for (const Dump*& dump : series.dumps) {
    if (is_whole(dump) || dump->threads.size() == 1) continue;
    auto shorter = std::make_shared<Dump>(*dump);
    shorter->threads.pop_back();
    for (model::Thread& thread : shorter->threads) {
      if (thread.blocker && thread.blocker->owner == shorter->threads.size()) thread.blocker->owner.reset();
    }
    dump = series.joined.emplace_back(std::move(shorter)).get();
  }
}

void give_labels(std::vector<Series>& all) {
  std::map<std::string, std::size_t> uses;
  for (Series& series : all) {
    const std::string place = place_of(*series.dumps.front());
    const Dump& first = *series.dumps.front();
    const std::string& name = first.process_name.empty() && all.size() > 1 ? first.stream : first.process_name;
    const std::string known_as = name.empty() && series.pid ? fmt::format("pid {}", *series.pid) : name;
    series.label = known_as.empty() ? place : fmt::format("{} ({})", known_as, place);
    if (const auto use = ++uses[series.label]; use > 1) series.label += fmt::format(" #{}", use);
  }
}

}  // namespace

Series slice(const Series& series, std::uint32_t first, std::uint32_t last) {
  Series part{.label = series.label,
              .pid = series.pid,
              .runtime = series.runtime,
              .dumps = {series.dumps.begin() + first, series.dumps.begin() + last + 1},
              .may_be_copies = series.may_be_copies,
              .joined = series.joined,
              .skipped = series.skipped + first,
              .total = series.total};
  for (std::uint32_t dump = first; dump <= last && !series.seconds.empty(); ++dump)
    part.seconds.push_back(series.seconds[dump] - series.seconds[first]);
  return part;
}

std::vector<Series> find_series(const model::Recording& recording, const rules::RuleBook& book,
                                std::vector<Warning>& warnings) {
  std::vector<Series> all;
  for (auto& [found, guessed] : group_by_process(recording, book)) {
    Series& series = all.emplace_back(std::move(found));
    drop_excerpts(series, warnings);
    drop_copies(series, warnings);
    drop_broken_threads(series);
    if (guessed != nullptr && series.dumps.size() > 1) {
      warnings.push_back({"guessed-process",
                          fmt::format("{}: taken to be of the same process as {}, by its threads' names alone; if it "
                                      "is of another, analyse the two apart",
                                      place_of(*guessed), place_of(*series.dumps.front())),
                          guessed->source});
    }
    series.total = static_cast<std::uint32_t>(series.dumps.size());
    if (order_by(series, uptime)) continue;
    order_by(series, [](const Dump& dump) { return dump.time ? std::optional(dump.time->seconds) : std::nullopt; });
  }
  give_labels(all);
  return all;
}

}  // namespace dumpdiag::diagnose
