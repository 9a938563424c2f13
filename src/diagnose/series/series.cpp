#include "dumpdiag/diagnose/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "diagnose/series/forks.hpp"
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

std::vector<Series> group_by_process(const model::Recording& recording) {
  std::vector<Series> all;
  std::vector<ProcessIdentity> identities;
  for (std::span<const Dump> rest = recording.dumps; !rest.empty();) {
    const auto forks = rest.first(count_forks(rest, recording.symbols));
    rest = rest.subspan(forks.size());
    const auto joined = forks.size() > 1 ? std::make_shared<const Dump>(join_forks(forks)) : nullptr;
    const Dump& dump = joined ? *joined : forks.front();
    ProcessIdentity identity(dump);
    std::size_t best = all.size();
    double best_agreement = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const double agreement = dump.pid && all[i].pid && dump.pid != all[i].pid ? 0 : identity.agreement(identities[i]);
      if (agreement > best_agreement) std::tie(best, best_agreement) = std::pair(i, agreement);
    }
    if (best == all.size()) {
      all.emplace_back();
      identities.push_back(std::move(identity));
    } else if (dump.complete != false) {
      identities[best] = std::move(identity);
    }
    Series& series = all[best];
    series.dumps.push_back(&dump);
    if (joined) series.joined.push_back(joined);
    if (dump.pid) series.pid = dump.pid;
    if (series.runtime.empty()) series.runtime = dump.runtime;
  }
  return all;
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

/// Whether `part` is `whole`, or the start of it.
bool repeats(const Dump& part, const Dump& whole) {
  const bool is_cut = part.complete == false && part.threads.size() > 1;
  if (is_cut ? part.threads.size() > whole.threads.size() : part.threads.size() != whole.threads.size()) return false;
  const auto same = [](const model::Thread& a, const model::Thread& b) {
    return a.stack == b.stack && a.cpu_ms == b.cpu_ms && a.age_s == b.age_s && a.name == b.name && a.id == b.id;
  };
  return std::equal(part.threads.begin(), part.threads.end() - (is_cut ? 1 : 0), whole.threads.begin(), same);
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

void give_labels(std::vector<Series>& all) {
  std::map<std::string, std::size_t> uses;
  for (Series& series : all) {
    const std::string place = place_of(*series.dumps.front());
    const std::string& name = series.dumps.front()->process_name;
    const std::string known_as = name.empty() && series.pid ? fmt::format("pid {}", *series.pid) : name;
    series.label = known_as.empty() ? place : fmt::format("{} ({})", known_as, place);
    if (const auto use = ++uses[series.label]; use > 1) series.label += fmt::format(" #{}", use);
  }
}

}  // namespace

std::vector<Series> find_series(const model::Recording& recording, std::vector<Warning>& warnings) {
  auto all = group_by_process(recording);
  for (Series& series : all) {
    drop_excerpts(series, warnings);
    drop_copies(series, warnings);
    if (order_by(series, uptime)) continue;
    order_by(series, [](const Dump& dump) { return dump.time ? std::optional(dump.time->seconds) : std::nullopt; });
  }
  give_labels(all);
  return all;
}

}  // namespace dumpdiag::diagnose
