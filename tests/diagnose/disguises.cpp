#include "diagnose/disguises.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>

#include "diagnose/incident.hpp"
#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/rules/facts.hpp"

namespace dumpdiag::test {
namespace {

using model::Recording;

template <typename Visit>
void for_each_thread(Recording& recording, Visit visit) {
  for (auto& dump : recording.dumps) std::ranges::for_each(dump.threads, visit);
}

/// Swaps letters for others, always in the same way, so that what was equal stays so.
class Cipher {
 public:
  explicit Cipher(std::mt19937& random) { std::shuffle(letters_.begin(), letters_.end(), random); }

  std::string operator()(std::string_view text) const {
    std::string changed(text);
    for (char& letter : changed) {
      if (letter >= 'a' && letter <= 'z') letter = letters_[letter - 'a'];
      if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(std::toupper(letters_[letter - 'A']));
    }
    return changed;
  }

 private:
  std::string letters_ = "abcdefghijklmnopqrstuvwxyz";
};

/// Whether a pack names the function's package. Patterns that start with "*" are only conventions.
bool is_known(std::string_view function) {
  const auto& index = built_in_rules().index();
  const auto is_specific = [](const auto* entry) { return !entry->pattern.starts_with('*'); };
  return function.starts_with("org.wso2.") || std::ranges::any_of(index.find(function), is_specific);
}

void rename_classes(Recording& recording, std::mt19937& random) {
  const Cipher cipher(random);
  auto& symbols = recording.symbols;
  const auto renamed = [&](std::string_view name, std::string_view method) {
    if (is_known(fmt::format("{}{}", name, method.empty() ? ".f" : method)))
      return symbols.add_text(fmt::format("{}{}", name, method));
    const auto generated = std::min(name.find("$$"), name.size());
    return symbols.add_text(fmt::format("{}{}{}", cipher(name.substr(0, generated)), name.substr(generated), method));
  };
  std::map<model::StackId, model::StackId> stacks;
  for_each_thread(recording, [&](model::Thread& thread) {
    const auto [entry, is_new] = stacks.try_emplace(thread.stack);
    if (is_new) {
      std::vector<model::FrameId> frames;
      for (const auto id : symbols.stack(thread.stack)) {
        model::Frame frame = symbols.frame(id);
        const auto name = model::class_of(symbols.function(id));
        frame.function = renamed(name, symbols.function(id).substr(name.size()));
        frames.push_back(symbols.add_frame(frame));
      }
      entry->second = symbols.add_stack(frames);
    }
    thread.stack = entry->second;
    if (thread.blocker) thread.blocker->lock.type = renamed(symbols.text(thread.blocker->lock.type), "");
  });
}

void rename_threads(Recording& recording, std::mt19937& random) {
  const Cipher cipher(random);
  std::vector<const model::Dump*> dumps;
  dumps.reserve(recording.dumps.size());
  for (const auto& dump : recording.dumps) dumps.push_back(&dump);
  const rules::Facts facts(built_in_rules(), recording.symbols, dumps);
  for_each_thread(recording, [&](model::Thread& thread) {
    const auto claims = [&](const rules::Pack* pack) {
      return std::ranges::any_of(pack->stages,
                                 [&](const rules::Stage& stage) { return stage.threads.matches(thread.name); });
    };
    if (std::ranges::none_of(facts.packs(), claims)) thread.name = cipher(thread.name);
  });
}

void shuffle_threads(Recording& recording, std::mt19937& random) {
  for (auto& dump : recording.dumps) {
    std::vector<std::uint32_t> places(dump.threads.size());
    std::iota(places.begin(), places.end(), 0);
    std::shuffle(places.begin(), places.end(), random);
    std::vector<model::Thread> shuffled(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      auto& thread = shuffled[places[i]] = std::move(dump.threads[i]);
      if (thread.blocker && thread.blocker->owner) thread.blocker->owner = places[*thread.blocker->owner];
    }
    dump.threads = std::move(shuffled);
  }
}

/// Anew in each dump, as after a garbage collection.
void move_objects(Recording& recording, std::mt19937& random) {
  for (auto& dump : recording.dumps) {
    std::map<model::TextId, model::TextId> moved{{0, 0}};
    const auto move = [&](model::Lock& lock) {
      lock.id = moved.try_emplace(lock.id, recording.symbols.add_text(fmt::format("0x{:x}{:08x}", random(), random())))
                    .first->second;
    };
    for (auto& thread : dump.threads) {
      if (thread.blocker) move(thread.blocker->lock);
      for (auto& held : thread.holds) move(held.lock);
    }
  }
}

void add_threads(Recording& recording, const Snapshot& threads, double share_of_a_core) {
  Incident extra(threads, 1);
  const auto& from = extra.recording().symbols;
  const double start = recording.dumps.front().time.value_or(model::Time{}).seconds;
  decltype(model::Frame::line) line = 0;
  for (auto& dump : recording.dumps) {
    // Without CPU times, only a change of line shows that a thread is busy.
    line += share_of_a_core > 0 ? 1 : 0;
    const bool has_cpu = dump.threads.front().cpu_ms.has_value();
    for (model::Thread thread : extra.recording().dumps.front().threads) {
      std::vector<model::FrameId> frames;
      for (const auto id : from.stack(thread.stack))
        frames.push_back(
            recording.symbols.add_frame({.function = recording.symbols.add_text(from.function(id)), .line = line}));
      thread.stack = recording.symbols.add_stack(frames);
      thread.id = "9000" + thread.id;
      if (has_cpu) thread.cpu_ms = 1 + share_of_a_core * 1000 * (dump.time.value_or(model::Time{}).seconds - start);
      dump.threads.push_back(std::move(thread));
    }
  }
}

void add_idle_pools(Recording& recording, std::mt19937& random) {
  const auto some = [&] { return static_cast<int>(1 + random() % 40); };
  add_threads(recording,
              {Threads("extra-#", some(), kSpare), Threads("inbox-#", some(), kTake + "net.extra.Inbox.run" + kThread),
               Threads("peer-#", some(), kRead + "net.extra.Peer.run" + kThread)},
              0);
}

void add_busy_thread(Recording& recording, std::mt19937& random) {
  const std::vector<std::string> tops{"", kQuery, kWrite};
  const std::string& top = tops[random() % tops.size()];
  add_threads(
      recording,
      {Threads("stranger", 1, top + "net.extra.Model.step net.extra.Model.train net.extra.Trainer.run" + kTask)},
      top.empty() ? 0.2 : 0.01);
}

void drop_cpu_times(Recording& recording, std::mt19937& /*random*/) {
  for_each_thread(recording, [](model::Thread& thread) { thread.cpu_ms = thread.age_s = std::nullopt; });
}

void drop_lock_owners(Recording& recording, std::mt19937& /*random*/) {
  for (auto& dump : recording.dumps) dump.lists_synchronizers = false;
  for_each_thread(recording, [](model::Thread& thread) {
    std::erase_if(thread.holds, [](const model::HeldLock& held) { return !held.frame; });
  });
}

}  // namespace

const std::vector<Disguise>& disguises() {
  static const std::vector<Disguise> all{{"renamed classes", rename_classes},   {"renamed threads", rename_threads},
                                         {"shuffled threads", shuffle_threads}, {"moved objects", move_objects},
                                         {"idle pools", add_idle_pools},        {"a busy stranger", add_busy_thread},
                                         {"no cpu=", drop_cpu_times},           {"no -l", drop_lock_owners}};
  return all;
}

}  // namespace dumpdiag::test
