#include "diagnose/roots/knots.hpp"

#include <algorithm>
#include <span>

namespace dumpdiag::diagnose {
namespace {

constexpr std::uint32_t kNone = WaitGraph::kNone;

/// Tarjan's strongly connected components over the waits, with its own stack, as a chain may be as long as the dump.
class KnotSearch {
 public:
  explicit KnotSearch(const WaitGraph& graph) : graph_(graph), nodes_(graph.links.size()) {}

  std::vector<std::vector<std::uint32_t>> run() && {
    for (std::uint32_t start = 0; start < nodes_.size(); ++start) {
      if (nodes_[start].order == kNone) enter(start);
      while (!path_.empty()) step();
    }
    return std::move(knots_);
  }

 private:
  struct Node {
    std::uint32_t order = kNone;
    std::uint32_t lowest = kNone;
    std::uint32_t component = kNone;
    std::size_t next_releaser = 0;
  };

  const std::vector<std::uint32_t>& releasers(std::uint32_t wait) const { return graph_.links[wait].releasers; }

  void enter(std::uint32_t wait) {
    nodes_[wait].order = nodes_[wait].lowest = entered_++;
    path_.push_back(wait);
    open_.push_back(wait);
  }

  void step() {
    const std::uint32_t wait = path_.back();
    Node& node = nodes_[wait];
    if (node.next_releaser < releasers(wait).size()) {
      const std::uint32_t next = graph_.link_of[releasers(wait)[node.next_releaser++]];
      if (next == kNone || nodes_[next].component != kNone) return;
      if (nodes_[next].order == kNone) {
        enter(next);
      } else {
        node.lowest = std::min(node.lowest, nodes_[next].order);
      }
      return;
    }
    path_.pop_back();
    if (!path_.empty()) nodes_[path_.back()].lowest = std::min(nodes_[path_.back()].lowest, node.lowest);
    if (node.lowest == node.order) close(wait);
  }

  void close(std::uint32_t head) {
    const auto first = std::find(open_.rbegin(), open_.rend(), head).base() - 1;
    const std::span<const std::uint32_t> component(first, open_.end());
    for (const auto wait : component) nodes_[wait].component = head;
    std::vector<std::uint32_t> members;
    for (const auto wait : component) members.insert(members.end(), releasers(wait).begin(), releasers(wait).end());
    const auto stays_inside = [&](std::uint32_t thread) {
      return graph_.link_of[thread] != kNone && nodes_[graph_.link_of[thread]].component == head;
    };
    if (!members.empty() && std::ranges::all_of(members, stays_inside)) {
      std::ranges::sort(members);
      members.erase(std::ranges::unique(members).begin(), members.end());
      knots_.push_back(std::move(members));
    }
    open_.erase(first, open_.end());
  }

  const WaitGraph& graph_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> path_;
  std::vector<std::uint32_t> open_;
  std::uint32_t entered_ = 0;
  std::vector<std::vector<std::uint32_t>> knots_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> find_knots(const WaitGraph& graph) { return KnotSearch(graph).run(); }

}  // namespace dumpdiag::diagnose
