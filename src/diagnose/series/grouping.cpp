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
  if (other.format != dump.format || other.source == dump.source || other.complete == false || dump.complete == false ||
      repeats(dump, other))
    return false;
  return agreement.proof != Agreement::Proof::Addresses || (uptime(dump) && uptime(dump) == uptime(other));
}

/// Where nothing else tells two processes apart, their files' names may.
auto merit(const Candidate& process, const model::Dump& dump, Agreement agreement) {
  constexpr double kSteps = 4;
  const auto shared = std::ranges::mismatch(dump.source, process.latest.dump().source).in1 - dump.source.begin();
  return std::tuple(agreement.proof, std::round(agreement.share * kSteps), shared, agreement.share);
}

}  // namespace

std::vector<Grouped> group_by_process(const model::Recording& recording, const rules::RuleBook& book) {
  std::vector<Grouped> all;
  std::vector<Candidate> candidates;
  for (std::span<const model::Dump> rest = recording.dumps; !rest.empty();) {
    const auto forks = rest.first(count_forks(rest, recording.symbols));
    rest = rest.subspan(forks.size());
    const auto joined = forks.size() > 1 ? std::make_shared<const model::Dump>(join_forks(forks)) : nullptr;
    const model::Dump& dump = joined ? *joined : forks.front();
    ProcessIdentity identity(dump, recording.symbols, book);
    std::size_t best = all.size();
    Agreement best_agreement;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (dump.pid && all[i].series.pid && dump.pid != all[i].series.pid) continue;
      const Agreement agreement = identity.agreement(candidates[i].latest);
      if (agreement.share == 0 || has_other_dump_then(candidates[i], dump, agreement)) continue;
      if (best == all.size() || merit(candidates[i], dump, agreement) > merit(candidates[best], dump, best_agreement))
        std::tie(best, best_agreement) = std::pair(i, agreement);
    }
    if (best == all.size()) {
      all.emplace_back();
      candidates.push_back({std::move(identity)});
    } else if (dump.complete != false) {
      const bool is_guess = best_agreement.proof == Agreement::Proof::None && dump.process_name.empty() &&
                            dump.source != candidates[best].latest.dump().source;
      if (is_guess && all[best].guessed == nullptr) all[best].guessed = &dump;
      candidates[best].latest = std::move(identity);
    }
    if (dump.time) candidates[best].by_time.emplace(dump.time->seconds, &dump);
    Series& series = all[best].series;
    series.dumps.push_back(&dump);
    if (joined) series.joined.push_back(joined);
    if (dump.pid) series.pid = dump.pid;
    if (series.runtime.empty()) series.runtime = dump.runtime;
  }
  return all;
}

}  // namespace dumpdiag::diagnose
