#include <algorithm>
#include <numeric>
#include <tuple>

#include "diagnose/disjoint_sets.hpp"
#include "diagnose/roots/knots.hpp"
#include "diagnose/roots/roots.hpp"

namespace dumpdiag::diagnose {
namespace {

/// Where following the waits stops in one dump.
struct End {
  enum class Kind : std::uint8_t { Work, Cycle, Nobody };

  Kind kind = Kind::Work;
  std::uint32_t dump = 0;
  std::vector<std::uint32_t> threads{};
  Cause cause = Cause::Unknown;
  bool is_lock = false;
};

/// Holders rotate and locks move, so ends in different dumps are one root if they play the same role: they end the same
/// wait, or are the same stage in the same step.
enum class By : std::uint8_t { Wait, Step, Cycle, Pipeline };

struct Ends {
  std::vector<End> all{};
  DisjointSets<std::tuple<By, std::uint32_t, std::uint32_t, model::TextId>> roles{};

  std::uint32_t add(End end) {
    all.push_back(std::move(end));
    return roles.add();
  }
};

model::TextId site_of(const Process& process, Sighting at) {
  return process.function_id(process.reading(at), process.reading(at).outline.site());
}

void file_by_wait(const Process& process, Ends& ends, std::uint32_t end, const Link& wait) {
  const auto& blocker = process.thread(wait.first()).blocker;
  const Reading& waiter = process.reading(wait.first());
  const auto place =
      wait.kind == Awaited::Lock ? process.function_id(waiter, waiter.acquirer) : site_of(process, wait.first());
  ends.roles.file_under(end,
                        {By::Wait, static_cast<std::uint32_t>(wait.kind), blocker ? blocker->lock.type : 0, place});
}

Cause cause_of_knot(const WaitGraph& graph, const std::vector<std::uint32_t>& members) {
  const auto needs_its_pool = [&](std::uint32_t thread) {
    const Awaited kind = graph.links[graph.link_of[thread]].kind;
    return kind == Awaited::Resource || kind == Awaited::Future || kind == Awaited::Signal || kind == Awaited::Reply;
  };
  return std::ranges::all_of(members, needs_its_pool) ? Cause::SelfStarvation : Cause::LockCycle;
}

void collect_ends(const Process& process, const Waits& waits, std::uint32_t dump, Ends& ends) {
  const WaitGraph& graph = waits.graphs[dump];
  for (const auto& members : find_knots(graph)) {
    const auto end = ends.add({End::Kind::Cycle, dump, members, cause_of_knot(graph, members)});
    for (const auto member : members) ends.roles.file_under(end, {By::Cycle, 0, 0, site_of(process, {dump, member})});
  }
  for (const Link& link : graph.links) {
    if (!link.releasers.empty()) continue;
    const auto end = ends.add({End::Kind::Nobody, dump, link.waiters, link.dead_end, link.kind == Awaited::Lock});
    file_by_wait(process, ends, end, link);
    // Nothing says in which order stages without a consumer feed each other, and one lost consumer explains them all.
    if (link.dead_end == Cause::MissingConsumer) ends.roles.file_under(end, {By::Pipeline, 0, 0, 0});
  }
  for (std::uint32_t thread = 0; thread < process.thread_count(dump); ++thread) {
    if (graph.releases[thread].empty() || graph.link_of[thread] != WaitGraph::kNone) continue;
    const Sighting at{dump, thread};
    const Cause cause = cause_of(process, at);
    const auto end = ends.add({End::Kind::Work, dump, {thread}, cause});
    ends.roles.file_under(end,
                          {By::Step, process.track(at).stage, static_cast<std::uint32_t>(cause), site_of(process, at)});
    for (const auto id : graph.releases[thread]) file_by_wait(process, ends, end, graph.links[id]);
  }
}

template <typename Test>
std::size_t dumps_with(const std::vector<End>& ends, Test test) {
  std::size_t count = 0;
  std::optional<std::uint32_t> last;
  for (const End& end : ends) {
    if (!test(end) || last == end.dump) continue;
    last = end.dump;
    ++count;
  }
  return count;
}

/// The weakest of the links that make this the root: the nearest one, and the one with most waiters.
Confidence confidence_in_links(const Waits& waits, const Root& root) {
  std::vector<Confidence> by_dump;
  for (const Moment& moment : root.moments) {
    const auto& links = waits.graphs[moment.dump].links;
    if (moment.links.empty() || moment.culprits.empty()) continue;
    const auto largest = std::ranges::max(moment.links, {}, [&](std::uint32_t id) { return links[id].waiters.size(); });
    Confidence weakest = root.is_cycle()
                             ? Confidence::High
                             : std::min(links[largest].confidence(), links[moment.links.front()].confidence());
    for (const auto culprit : moment.culprits) {
      if (const Link* link = waits.link_of({moment.dump, culprit})) weakest = std::min(weakest, link->confidence());
    }
    by_dump.push_back(weakest);
  }
  std::ranges::sort(by_dump);
  return by_dump.empty() ? Confidence::Low : by_dump[(by_dump.size() - 1) / 2];
}

Root root_of(const Process& process, const Waits& waits, const std::vector<End>& ends) {
  const auto is_work = [](const End& end) { return end.kind == End::Kind::Work; };
  // A dump that was cut short may just have lost the thread at work.
  const auto is_deserted = [&](const End& end) {
    return end.kind == End::Kind::Nobody && end.cause != Cause::Unknown && process.dump(end.dump).complete != false;
  };
  const std::size_t worked = dumps_with(ends, is_work);
  // A lock is between owners now and then. A pool whose holder shows only now and then has lost the others.
  const bool is_lock = std::ranges::any_of(ends, &End::is_lock);
  const bool ends_in_work = worked > 0 && (is_lock || worked * 2 > dumps_with(ends, is_deserted));

  Root root{.confidence = worked > 0 && !ends_in_work ? Confidence::Low : Confidence::High};
  std::vector<std::vector<std::uint32_t>> stranded;
  for (const End& end : ends) {
    if (root.moments.empty() || root.moments.back().dump != end.dump) {
      root.moments.push_back({.dump = end.dump});
      stranded.emplace_back();
    }
    auto& threads = is_work(end) == ends_in_work ? root.moments.back().culprits : stranded.back();
    threads.insert(threads.end(), end.threads.begin(), end.threads.end());
    if (!ends_in_work && !is_work(end)) root.cause = std::min(root.cause, end.cause);
  }
  for (std::size_t i = 0; i < root.moments.size(); ++i) {
    // Waiters that have nobody to wait for in this dump are still this root's victims, and lead to the others.
    Moment& moment = root.moments[i];
    const std::size_t count = moment.culprits.size();
    moment.culprits.insert(moment.culprits.end(), stranded[i].begin(), stranded[i].end());
    trace_victims(waits.graphs[moment.dump], moment);
    moment.culprits.resize(count);
    if (ends_in_work) moment.victims.insert(moment.victims.begin(), stranded[i].begin(), stranded[i].end());
  }
  if (ends_in_work) settle_cause(process, root);
  root.confidence = std::min(root.confidence, confidence_in_links(waits, root));
  return root;
}

}  // namespace

std::vector<Root> chain_ends(const Process& process, const Waits& waits) {
  Ends ends;
  for (std::uint32_t dump = 0; dump < process.dump_count(); ++dump) collect_ends(process, waits, dump, ends);
  std::map<std::uint32_t, std::vector<End>> by_role;
  for (std::uint32_t i = 0; i < ends.all.size(); ++i) by_role[ends.roles.leader(i)].push_back(std::move(ends.all[i]));
  std::vector<Root> roots;
  roots.reserve(by_role.size());
  for (const auto& [leader, alike] : by_role) roots.push_back(root_of(process, waits, alike));
  return roots;
}

}  // namespace dumpdiag::diagnose
