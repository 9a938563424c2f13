#include "diagnose/roots/roots.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace dumpdiag::diagnose {
namespace {

/// A wait that any of many threads can end is held up by a root only if that accounts for a good part of them.
constexpr std::size_t kOneIn = 3;

}  // namespace

void trace_victims(const WaitGraph& graph, Moment& moment) {
  std::unordered_set<std::uint32_t> threads(moment.culprits.begin(), moment.culprits.end());
  std::unordered_set<std::uint32_t> waits;
  std::unordered_map<std::uint32_t, std::size_t> missing_releasers;
  const auto add_wait = [&](std::uint32_t id) {
    if (!waits.insert(id).second) return;
    moment.links.push_back(id);
    for (const auto waiter : graph.links[id].waiters) {
      if (threads.insert(waiter).second) moment.victims.push_back(waiter);
    }
  };
  const auto follow = [&](std::uint32_t thread) {
    for (const auto id : graph.releases[thread]) {
      const auto [missing, is_new] = missing_releasers.try_emplace(id);
      if (is_new) {
        const auto outside = [&](std::uint32_t releaser) { return graph.link_of[releaser] != id; };
        missing->second = (std::ranges::count_if(graph.links[id].releasers, outside) + kOneIn - 1) / kOneIn;
      }
      if (missing->second <= 1) {
        add_wait(id);
      } else {
        --missing->second;
      }
    }
  };
  for (const auto culprit : moment.culprits) {
    if (graph.link_of[culprit] != WaitGraph::kNone) add_wait(graph.link_of[culprit]);
  }
  for (const auto culprit : moment.culprits) follow(culprit);
  // The list grows as it is walked.
  for (std::size_t next = 0; next < moment.victims.size();) follow(moment.victims[next++]);
}

}  // namespace dumpdiag::diagnose
