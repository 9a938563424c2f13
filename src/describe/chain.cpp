#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "describe/focus.hpp"
#include "describe/phrases.hpp"

namespace dumpdiag::describe {
namespace {

std::string detail_of(const Stretch& stretch, const Root& root, Sighting at, bool is_root) {
  const Process& process = stretch.process;
  const WaitGraph& graph = stretch.waits.graphs[at.dump];
  if (const auto id = graph.link_of[at.thread]; id != WaitGraph::kNone) {
    const Awaited kind = graph.links[id].kind;
    // These wait just as their victims do.
    const bool borrows_again = is_root && root.cause == Cause::SelfStarvation && kind == Awaited::Resource;
    return borrows_again ? "holding one, and waiting for a second" : wait_phrase(process, at, kind);
  }
  const std::string call = call_name(process, process.reading(at));
  return call.empty() ? work_phrase(root.cause, process.reading(at)) : "in " + call;
}

std::size_t size_of_stage(const Process& process, Sighting at) {
  const Stage& stage = process.stage(at);
  const std::size_t size = process.load(process.track(at).stage, at.dump).size();
  return size == 0 ? stage.threads[at.dump].size() : size;
}

}  // namespace

std::vector<ChainNode> chain_of(const Stretch& stretch, const Root& root, const Focus& focus) {
  const Process& process = stretch.process;
  const Moment& moment = *focus.moment;
  const WaitGraph& graph = stretch.waits.graphs[moment.dump];

  // Built from the root outwards, and turned round at the end.
  std::vector<ChainNode> nodes;
  std::map<std::tuple<bool, std::uint32_t, Awaited, model::TextId>, std::size_t> places;
  std::unordered_map<std::uint32_t, std::size_t> node_of;
  const auto add = [&](std::uint32_t thread, bool is_root) {
    const Sighting at{moment.dump, thread};
    const Reading& reading = process.reading(at);
    const auto id = graph.link_of[thread];
    const Awaited kind = id == WaitGraph::kNone ? Awaited::None : graph.links[id].kind;
    const auto site = is_root && root.is_cycle() ? process.function_id(reading, reading.outline.site()) : 0;
    const auto [place, is_new] = places.try_emplace({is_root, process.track(at).stage, kind, site}, nodes.size());
    if (is_new) {
      nodes.push_back({.stage = process.stage(at).name,
                       .stage_size = size_of_stage(process, at),
                       .activity = id == WaitGraph::kNone ? Occupation::Working : Occupation::Waiting,
                       .detail = detail_of(stretch, root, at, is_root),
                       .is_root = is_root});
    }
    if (node_of.emplace(thread, place->second).second) ++nodes[place->second].thread_count;
  };
  add(focus.example.thread, true);
  for (const auto thread : moment.culprits) add(thread, true);
  for (const auto thread : moment.victims) add(thread, false);
  for (std::size_t i = 0; i < nodes.size(); ++i) nodes[i].id = fmt::format("n{}", nodes.size() - i);

  const auto nodes_with = [&](const std::vector<std::uint32_t>& threads) {
    std::set<std::size_t> found;
    for (const auto thread : threads) {
      if (const auto node = node_of.find(thread); node != node_of.end()) found.insert(node->second);
    }
    return found;
  };
  std::set<std::pair<std::size_t, std::size_t>> linked;
  for (const auto id : moment.links) {
    const Link& each = graph.links[id];
    const auto targets = nodes_with(each.releasers);
    for (const auto from : nodes_with(each.waiters)) {
      for (const auto to : targets) {
        if (!linked.emplace(from, to).second) continue;
        nodes[from].waits_on.push_back({.id = nodes[to].id,
                                        .kind = std::string(wait_word(process, each.first(), each.kind)),
                                        .proven = each.is_proven()});
      }
    }
  }
  std::ranges::reverse(nodes);
  return nodes;
}

}  // namespace dumpdiag::describe
