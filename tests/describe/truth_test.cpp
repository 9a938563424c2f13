// Whatever a report counts, names or links to, a reader can check against the dump. These tests do.

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "diagnose/corpus.hpp"
#include "diagnose/incident.hpp"
#include "dumpdiag/model/function_name.hpp"

using namespace dumpdiag;
using namespace dumpdiag::test;
using describe::Piece;

namespace {

struct Sighted {
  const model::Dump* dump = nullptr;
  const model::Thread* thread = nullptr;
  std::string stage{};
  describe::Occupation activity = describe::Occupation::Idle;
};

/// One process's report beside the dumps as they were parsed.
class Checker {
 public:
  Checker(const model::Recording& recording, const describe::ProcessReport& report,
          const describe::ProcessThreads& listing)
      : symbols_(recording.symbols), report_(report) {
    std::map<std::tuple<std::string, std::uint64_t, std::string>, std::pair<std::string, describe::Occupation>> stages;
    for (const auto& thread : listing.threads) {
      for (const auto& seen : thread.appearances) {
        stages[{listing.dumps[seen.dump].place.source, seen.line, seen.name.empty() ? thread.name : seen.name}] = {
            listing.stages[thread.stage], listing.groups[seen.group].activity};
      }
    }
    for (const model::Dump& dump : recording.dumps) {
      for (const model::Thread& thread : dump.threads) {
        const auto& [stage, activity] = stages[{dump.source, thread.line, thread.name}];
        threads_.emplace(std::pair(dump.source, thread.line), Sighted{&dump, &thread, stage, activity});
      }
    }
  }

  void check_all() const {
    check(report_.verdict);
    for (const auto& finding : report_.findings) check(finding);
    for (const auto& note : report_.harmless) check(note);
    for (const auto& concern : report_.concerns) {
      for (const auto& thread : concern.threads) CHECK(find(thread) != nullptr);
    }
  }

 private:
  /// A dump in JSON may have many threads on one line.
  template <typename Test>
  const Sighted* find(const describe::Place& place, Test test) const {
    for (auto [each, end] = threads_.equal_range({place.source, place.line}); each != end; ++each) {
      if (test(each->second)) return &each->second;
    }
    return nullptr;
  }

  const Sighted* find(const describe::ThreadRef& named) const {
    return find(named.place, [&](const Sighted& at) { return at.thread->name == named.name; });
  }

  bool is_in(const model::Thread& thread, std::string_view short_name) const {
    return std::ranges::any_of(symbols_.stack(thread.stack), [&](model::FrameId frame) {
      return model::short_name(symbols_.function(frame)) == short_name;
    });
  }

  bool is_in_class_of(const model::Thread& thread, std::string_view short_name) const {
    return std::ranges::any_of(symbols_.stack(thread.stack), [&](model::FrameId frame) {
      return model::class_or_prefix_of(model::short_name(symbols_.function(frame))) ==
             model::class_or_prefix_of(short_name);
    });
  }

  bool uses(const model::Thread& thread, const describe::LockUse& lock) const {
    if (!lock.is_held) return thread.blocker && symbols_.text(thread.blocker->lock.id) == lock.id;
    return std::ranges::any_of(thread.holds, [&](const auto& held) { return symbols_.text(held.lock.id) == lock.id; });
  }

  /// A link leads to a thread that its sentence is about.
  void check(const describe::Evidence& note) const {
    if (!note.place || note.place->line == report_.dumps.back().place.line) return;
    INFO(note.text.plain());
    const bool says_class = note.text.plain().find("another method of that class") != std::string::npos;
    const auto fits = [&](const Sighted& at) {
      std::set<Piece::Kind> named;
      std::set<Piece::Kind> borne_out;
      for (const Piece& piece : note.text.pieces()) {
        if (!model::is_one_of(piece.kind, Piece::Kind::Thread, Piece::Kind::Stage, Piece::Kind::Function)) continue;
        named.insert(piece.kind);
        if (piece.text == at.thread->name || piece.text == at.stage || is_in(*at.thread, piece.text) ||
            (says_class && is_in_class_of(*at.thread, piece.text)))
          borne_out.insert(piece.kind);
      }
      const bool says_idle = note.text.plain().find("are seen idle") != std::string::npos;
      return (named.empty() || !borne_out.empty()) && (!says_idle || at.activity == describe::Occupation::Idle);
    };
    CHECK(find(*note.place, fits) != nullptr);
  }

  void check(const describe::ChainNode& node, std::set<const model::Thread*>& counted) const {
    INFO(node.stage << " " << node.detail.plain());
    const Sighted* first = find(node.place, [&](const Sighted& at) { return at.stage == node.stage; });
    REQUIRE(first != nullptr);
    CHECK(node.thread_count == node.members.size());
    const auto is_of_stage = [&](const auto& each) {
      return each.second.dump == first->dump && each.second.stage == node.stage;
    };
    // A server with a process for each connection is put together from several dumps.
    if (first->dump->threads.size() < report_.dumps.front().thread_count && first->dump->is_native) return;
    CHECK(node.thread_count <= node.stage_size);
    CHECK(node.stage_size <= static_cast<std::size_t>(std::ranges::count_if(threads_, is_of_stage)));
    for (const auto member : node.members) {
      const model::Thread& thread = first->dump->threads.at(member);
      CHECK(counted.insert(&thread).second);
      CHECK(find({node.place.source, thread.line}, [&](const Sighted& at) { return at.thread == &thread; })->stage ==
            node.stage);
      for (const Piece& piece : node.detail.pieces())
        CHECK((piece.kind != Piece::Kind::Function || is_in(thread, piece.text)));
      if (node.detail.plain().starts_with("blocked on a monitor")) CHECK(thread.state == model::State::Blocked);
      if (node.detail.plain().starts_with("blocked on a lock")) CHECK(thread.state != model::State::Blocked);
    }
  }

  void check_counts(const describe::Finding& finding) const {
    std::set<const model::Thread*> counted;
    std::size_t victims = 0;
    std::size_t culprits = 0;
    for (const auto& node : finding.chain) {
      check(node, counted);
      (node.is_root ? culprits : victims) += node.thread_count;
      for (const auto& link : node.waits_on)
        CHECK(std::ranges::count(finding.chain, link.id, &describe::ChainNode::id) == 1);
    }
    const auto agrees = [&](const char* pattern, std::size_t count) {
      std::string least;
      std::size_t most = 0;
      if (!RE2::PartialMatch(finding.summary.plain(), pattern, &least, &most)) return true;
      return least.empty() ? count == most : count <= most && (least == "up" || count >= std::stoul(least));
    };
    CHECK(agrees(R"(and (?:(\d+|up) to )?(\d+) threads? (?:is|are) backed up)", victims));
    CHECK(agrees(R"(^(?:All |(\d+) to )?(\d+) (?:of the |[^ ]+ threads are))", culprits));
    std::size_t dumps = 0;
    if (RE2::PartialMatch(finding.summary.plain(), R"( in \d+ of (\d+) dumps)", &dumps))
      CHECK(dumps == report_.dumps.size());
  }

  void check(const describe::Finding& finding) const {
    INFO(finding.summary.plain());
    check_counts(finding);
    for (const auto& note : finding.evidence) check(note);
    for (const auto& group : finding.culprits) {
      if (group.stack.empty()) continue;
      for (const auto& named : group.threads) {
        const Sighted* at = find(named);
        REQUIRE(at != nullptr);
        CHECK(std::ranges::equal(
            symbols_.stack(at->thread->stack), group.stack, {},
            [&](model::FrameId frame) { return symbols_.function(frame); },
            [](const auto& frame) { return std::string_view(frame->function); }));
      }
      for (const auto& lock : group.locks) CHECK(uses(*find(group.threads.front())->thread, lock));
    }
    if (finding.where) {
      const auto has_it = [&](const Sighted& at) {
        return is_in(*at.thread, model::short_name(finding.where->frame.function));
      };
      CHECK(find(finding.where->place, has_it) != nullptr);
    }
    for (const auto& step : finding.cycle) {
      const Sighted* at = find(step.thread);
      REQUIRE(at != nullptr);
      // Some dumps name a lock's owner only in its waiter's entry.
      for (const auto& lock : step.locks)
        CHECK(((lock.is_held && at->thread->holds.empty()) || !step.proven || uses(*at->thread, lock) ||
               !at->dump->lists_synchronizers));
    }
  }

  const model::Symbols& symbols_;
  const describe::ProcessReport& report_;
  std::multimap<std::pair<std::string, std::uint64_t>, Sighted> threads_;
};

}  // namespace

TEST_CASE("every count, place and link in a report agrees with the dumps", "[property]") {
  std::vector<std::string> folders = recorded_cases();
  for (const char* set :
       {"products", "blind", "hangs", "situations", "formats", "go", "traps", "jvm-formats", "systems", "incidents"})
    std::ranges::move(field_cases(set), std::back_inserter(folders));
  for (const auto& folder : folders) {
    INFO(folder);
    const model::Recording recording = read_case(folder);
    const auto [report, listing] = describe::report_with_threads(recording, built_in_rules());
    for (std::size_t i = 0; i < report.processes.size(); ++i)
      Checker(recording, report.processes[i], listing.processes[i]).check_all();
  }
}
