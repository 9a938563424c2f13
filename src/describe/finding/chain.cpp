#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// Threads of a stage that wait alike in more functions than this are one node, which names none of them.
constexpr std::size_t kMostSites = 3;
/// In a longer cycle the members share nodes, as other threads do.
constexpr std::size_t kMostSingleMembers = 8;

/// What can be said of one thread: exactly, and in a way that holds for more.
struct Activity {
  Sentence detail{};
  Sentence brief{};
};

Activity activity_of(const Stretch& stretch, const Root& root, Sighting at, bool is_root) {
  const Process& process = stretch.process;
  if (const Link* link = stretch.waits.link_of(at)) {
    // These wait just as their victims do.
    const Sentence second = "holding one, and waiting for a second";
    if (is_root && root.cause == Cause::SelfStarvation && link->kind == Awaited::Resource) return {second, second};
    return {wait_phrase(process, at, link->kind), brief_wait_phrase(process, at, link->kind)};
  }
  const Reading& reading = process.reading(at);
  const Sentence call = call_name(process, reading);
  // The end of a chain may be caught at something else than what it mostly does.
  const Cause own = diagnose::cause_of(process, at);
  const bool is_elsewhere = !call.empty() && own != Cause::Unknown && root.cause <= Cause::Process;
  const Sentence brief = work_phrase(is_elsewhere ? own : root.cause, reading);
  return {call.empty() ? brief : say("in {}", call), brief};
}

std::size_t size_of_stage(const Process& process, Sighting at) {
  const Stage& stage = process.stage(at);
  const std::size_t size = process.load(process.track(at).stage, at.dump).size();
  return size == 0 ? stage.threads[at.dump].size() : size;
}

/// Sorts a moment's threads into nodes, so that each node's words are true of all its threads.
class ChainBuilder {
 public:
  ChainBuilder(const Stretch& stretch, const Root& root, const Focus& focus)
      : stretch_(stretch), process_(stretch.process), root_(root), moment_(*focus.moment) {
    enter(focus.example.thread, true);
    for (const auto thread : moment_.culprits) {
      if (thread != focus.example.thread) enter(thread, true);
    }
    for (const auto thread : moment_.victims) enter(thread, false);
  }

  /// Built from the root outwards, and turned round at the end.
  std::vector<ChainNode> build() && {
    for (const Entry& entry : entries_) add(entry);
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].id = fmt::format("n{}", nodes_.size() - i);
    for (const auto id : moment_.links) connect(stretch_.waits.graphs[moment_.dump].links[id]);
    std::ranges::reverse(nodes_);
    return std::move(nodes_);
  }

 private:
  /// Whether they are at the root, their stage, and what they do in brief.
  using Kind = std::tuple<bool, std::uint32_t, std::string_view>;
  struct Entry {
    Sighting at;
    Kind kind;
    const Activity* activity;
  };

  void enter(std::uint32_t thread, bool is_root) {
    const Sighting at{moment_.dump, thread};
    const Link* link = stretch_.waits.link_of(at);
    const auto [known, is_new] = activities_.try_emplace(
        {&process_.reading(at), is_root, link == nullptr ? Awaited::None : link->kind, process_.track(at).progress});
    if (is_new) known->second = activity_of(stretch_, root_, at, is_root);
    const Kind kind{is_root, process_.track(at).stage, known->second.brief.plain()};
    sites_[kind].insert(known->second.detail.plain());
    entries_.push_back({at, kind, &known->second});
  }

  void add(const Entry& entry) {
    const auto& [at, kind, activity] = entry;
    if (node_of_.contains(at.thread)) return;
    const bool is_root = std::get<bool>(kind);
    const bool waits = stretch_.waits.link_of(at) != nullptr;
    const bool is_member = is_root && root_.cause == Cause::LockCycle && moment_.culprits.size() <= kMostSingleMembers;
    const bool is_exact = is_member || sites_[kind].size() <= (waits ? kMostSites : 1);
    const Sentence& detail = is_exact ? activity->detail : activity->brief;
    const auto [place, is_new] = places_.try_emplace({kind, detail.plain(), is_member ? at.thread : 0}, nodes_.size());
    if (is_new) {
      nodes_.push_back({.stage = process_.stage(at).name,
                        .stage_size = size_of_stage(process_, at),
                        .activity = waits ? Occupation::Waiting : Occupation::Working,
                        .detail = detail,
                        .brief = waits ? activity->brief : detail,
                        .is_root = is_root,
                        .place = place_of(process_, at),
                        .thread = is_member ? process_.thread(at).name : ""});
    }
    ChainNode& node = nodes_[place->second];
    node.members.push_back(at.thread);
    node.thread_count = node.members.size();
    node.stage_size = std::max(node.stage_size, node.thread_count);
    node_of_.emplace(at.thread, place->second);
  }

  std::set<std::size_t> nodes_with(const std::vector<std::uint32_t>& threads) const {
    std::set<std::size_t> found;
    for (const auto thread : threads) {
      if (const auto node = node_of_.find(thread); node != node_of_.end()) found.insert(node->second);
    }
    return found;
  }

  void connect(const Link& link) {
    const auto targets = nodes_with(link.releasers);
    for (const auto from : nodes_with(link.waiters)) {
      const Sighting waiter{moment_.dump, nodes_[from].members.front()};
      for (const auto to : targets) {
        if (!linked_.emplace(from, to).second) continue;
        nodes_[from].waits_on.push_back({.id = nodes_[to].id,
                                         .kind = std::string(wait_word(process_, waiter, link.kind)),
                                         .proven = link.is_proven()});
      }
    }
  }

  const Stretch& stretch_;
  const Process& process_;
  const Root& root_;
  const Moment& moment_;
  std::map<std::tuple<const Reading*, bool, Awaited, Progress>, Activity> activities_;
  std::vector<Entry> entries_;
  std::map<Kind, std::set<std::string_view>> sites_;
  std::map<std::tuple<Kind, std::string_view, std::uint32_t>, std::size_t> places_;
  std::unordered_map<std::uint32_t, std::size_t> node_of_;
  std::set<std::pair<std::size_t, std::size_t>> linked_;
  std::vector<ChainNode> nodes_;
};

}  // namespace

std::vector<ChainNode> chain_of(const Stretch& stretch, const Root& root, const Focus& focus) {
  return ChainBuilder(stretch, root, focus).build();
}

}  // namespace dumpdiag::describe
