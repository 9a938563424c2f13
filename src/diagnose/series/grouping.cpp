#include "diagnose/series/grouping.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "diagnose/series/forks.hpp"
#include "diagnose/series/process_identity.hpp"

namespace dumpdiag::diagnose {
namespace {

/// A process that further dumps may be of.
struct Candidate {
  ProcessIdentity latest;
  std::map<double, const model::Dump*> by_time{};
};

/// Time stamps have whole seconds, in which a script may take two dumps. Their addresses, or their file, then show it.
bool has_other_dump_then(const Candidate& process, const model::Dump& dump, Agreement agreement) {
  const auto found = dump.time ? process.by_time.find(dump.time->seconds) : process.by_time.end();
  if (found == process.by_time.end()) return false;
  const model::Dump& other = *found->second;
  if (other.format != dump.format || (other.source == dump.source && other.stream == dump.stream) ||
      other.complete == false || dump.complete == false || repeats(dump, other))
    return false;
  return agreement.proof != Agreement::Proof::Addresses || (uptime(dump) && uptime(dump) == uptime(other));
}

/// Where nothing else tells two processes apart, their files' names may.
auto merit(const Candidate& process, const model::Dump& dump, Agreement agreement) {
  constexpr double kSteps = 4;
  const auto shared = std::ranges::mismatch(dump.source, process.latest.dump().source).in1 - dump.source.begin();
  return std::tuple(agreement.proof, std::round(agreement.share * kSteps), shared, agreement.share);
}

class Grouper {
 public:
  Grouper(const model::Recording& recording, const rules::RuleBook& book) : symbols_(recording.symbols), book_(book) {
    for (const model::Dump& dump : recording.dumps) ++dumps_by_stream_[dump.stream];
  }

  Series& add(const model::Dump& dump) {
    ProcessIdentity identity(dump, symbols_, book_);
    const std::vector<std::size_t> marks = identity.marks();
    const auto [best, agreement] = find_process(identity, marks);
    if (best == all_.size()) {
      all_.emplace_back();
      candidates_.push_back({std::move(identity)});
    } else if (dump.complete != false) {
      const bool is_guess = agreement.proof == Agreement::Proof::None && dump.process_name.empty() &&
                            dump.source != candidates_[best].latest.dump().source;
      if (is_guess && all_[best].guessed == nullptr) all_[best].guessed = &dump;
      candidates_[best].latest = std::move(identity);
    }
    for (const auto mark : marks) by_mark_[mark] = best;
    if (dump.time) candidates_[best].by_time.emplace(dump.time->seconds, &dump);
    Series& series = all_[best].series;
    series.dumps.push_back(&dump);
    if (dump.pid) series.pid = dump.pid;
    if (series.runtime.empty()) series.runtime = dump.runtime;
    return series;
  }

  std::vector<Grouped> result() && { return std::move(all_); }

 private:
  /// The latest processes, and those that the dump's marks lead to. Trying all would take quadratic time.
  std::set<std::size_t> shortlist(std::span<const std::size_t> marks) const {
    constexpr std::size_t kLatest = 32;
    std::set<std::size_t> places;
    for (std::size_t i = all_.size() - std::min(all_.size(), kLatest); i < all_.size(); ++i) places.insert(i);
    for (const auto mark : marks) {
      if (const auto found = by_mark_.find(mark); found != by_mark_.end()) places.insert(found->second);
    }
    return places;
  }

  /// A stream that has several dumps is a pod or a unit, and not just the thread that logged one.
  bool are_of_two_streams(const model::Dump& one, const model::Dump& other) const {
    const auto recurs = [&](const std::string& stream) { return !stream.empty() && dumps_by_stream_.at(stream) > 1; };
    return one.stream != other.stream && recurs(one.stream) && recurs(other.stream);
  }

  std::pair<std::size_t, Agreement> find_process(const ProcessIdentity& identity,
                                                 std::span<const std::size_t> marks) const {
    const model::Dump& dump = identity.dump();
    std::size_t best = all_.size();
    Agreement best_agreement;
    for (const std::size_t i : shortlist(marks)) {
      if (dump.pid && all_[i].series.pid && dump.pid != all_[i].series.pid) continue;
      const Candidate& process = candidates_[i];
      const Agreement agreement = identity.agreement(process.latest);
      if (agreement.share == 0 || has_other_dump_then(process, dump, agreement)) continue;
      if (agreement.proof != Agreement::Proof::Addresses && are_of_two_streams(dump, process.latest.dump())) continue;
      if (best == all_.size() || merit(process, dump, agreement) > merit(candidates_[best], dump, best_agreement))
        std::tie(best, best_agreement) = std::pair(i, agreement);
    }
    return {best, best_agreement};
  }

  const model::Symbols& symbols_;
  const rules::RuleBook& book_;
  std::map<std::string_view, std::size_t> dumps_by_stream_;
  std::unordered_map<std::size_t, std::size_t> by_mark_;  ///< the latest process to have it
  std::vector<Grouped> all_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Grouped> group_by_process(const model::Recording& recording, const rules::RuleBook& book) {
  Grouper grouper(recording, book);
  for (std::span<const model::Dump> rest = recording.dumps; !rest.empty();) {
    const auto forks = rest.first(count_forks(rest, recording.symbols));
    rest = rest.subspan(forks.size());
    const auto joined = forks.size() > 1 ? std::make_shared<const model::Dump>(join_forks(forks)) : nullptr;
    Series& series = grouper.add(joined ? *joined : forks.front());
    if (joined) series.joined.push_back(joined);
  }
  return std::move(grouper).result();
}

}  // namespace dumpdiag::diagnose
