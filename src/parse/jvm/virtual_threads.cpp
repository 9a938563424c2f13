#include "parse/jvm/virtual_threads.hpp"

#include <algorithm>
#include <unordered_map>

namespace dumpdiag::parse {
namespace {

using model::Dump;
using model::Thread;
using Places = std::unordered_map<std::string, std::uint32_t>;
/// The JSON dump calls a lock by its identity hash, and the ordinary one by its address.
using Addresses = std::unordered_map<model::TextId, model::TextId>;

/// The two dumps are moments apart, and only the ordinary one shows lambdas' hidden frames.
bool has_stayed(const Thread& first, const Thread& second, const model::Symbols& symbols) {
  if (first.state != second.state || first.stack == 0 || second.stack == 0) return false;
  const auto all = symbols.stack(first.stack);
  auto next = all.begin();
  for (const model::FrameId id : symbols.stack(second.stack)) {
    const model::Frame& frame = symbols.frame(id);
    next = std::find_if(next, all.end(), [&](model::FrameId each) {
      return symbols.frame(each).function == frame.function && symbols.frame(each).line == frame.line;
    });
    if (next == all.end()) return false;
    ++next;
  }
  return true;
}

std::vector<model::Lock> monitors_of(const Thread& thread) {
  std::vector<model::Lock> monitors;
  for (const model::HeldLock& held : thread.holds) {
    if (held.frame) monitors.push_back(held.lock);
  }
  return monitors;
}

/// A platform thread that is in one place in both dumps gives both names of its locks.
Addresses match_locks(const Dump& dump, const Places& places, const Dump& json, const model::Symbols& symbols) {
  Addresses addresses;
  const auto match = [&](const model::Lock& by_hash, const model::Lock& by_address) {
    if (by_hash.id == 0 || by_address.id == 0 || by_hash.type != by_address.type) return;
    // A thread may have come back to the same place with another object, so a contradiction cancels the match.
    const auto [entry, is_new] = addresses.emplace(by_hash.id, by_address.id);
    if (entry->second != by_address.id) entry->second = by_hash.id;
  };
  for (const Thread& later : json.threads) {
    const auto place = places.find(later.id);
    if (place == places.end() || !has_stayed(dump.threads[place->second], later, symbols)) continue;
    const Thread& earlier = dump.threads[place->second];
    if (later.blocker && earlier.blocker) match(later.blocker->lock, earlier.blocker->lock);
    const auto by_hash = monitors_of(later);
    const auto by_address = monitors_of(earlier);
    if (by_hash.size() != by_address.size()) continue;
    for (std::size_t index = 0; index < by_hash.size(); ++index) match(by_hash[index], by_address[index]);
  }
  return addresses;
}

}  // namespace

void add_virtual_threads(Dump& dump, const Dump& json, const model::Symbols& symbols) {
  Places places;
  for (std::uint32_t index = 0; index < dump.threads.size(); ++index) places.emplace(dump.threads[index].id, index);
  const Addresses addresses = match_locks(dump, places, json, symbols);
  const auto rename = [&](model::Lock& lock) {
    if (const auto address = addresses.find(lock.id); address != addresses.end()) lock.id = address->second;
  };
  const std::size_t platform_count = dump.threads.size();
  for (const Thread& thread : json.threads) {
    if (thread.is_virtual && places.emplace(thread.id, dump.threads.size()).second) dump.threads.push_back(thread);
  }
  for (Thread& thread : std::span(dump.threads).subspan(platform_count)) {
    for (model::HeldLock& held : thread.holds) rename(held.lock);
    if (!thread.blocker) continue;
    rename(thread.blocker->lock);
    if (auto& owner = thread.blocker->owner) {
      const auto place = places.find(json.threads[*owner].id);
      owner = place == places.end() ? std::nullopt : std::optional(place->second);
    }
  }
  if (dump.threads.size() == platform_count) return;
  dump.mounted.clear();
  dump.lists_monitors &= json.lists_monitors;
  dump.lists_synchronizers &= json.lists_synchronizers;
}

}  // namespace dumpdiag::parse
