#include <unordered_map>

#include "dumpdiag/redact/redact.hpp"

// Each struct is taken apart by a structured binding, so that a new field does not compile until it is dealt with here.
namespace dumpdiag::redact {
namespace {

using namespace describe;

class Rewriter {
 public:
  explicit Rewriter(Redactor& redactor) : redactor_(redactor) {}

  template <typename... Fields>
  void all(Fields&... fields) {
    (rewrite(fields), ...);
  }

 private:
  void rewrite(std::string& text) { text = redactor_.text(text); }

  template <typename Item>
  void rewrite(std::vector<Item>& items) {
    for (Item& item : items) rewrite(item);
  }

  template <typename Item>
  void rewrite(std::optional<Item>& item) {
    if (item) rewrite(*item);
  }

  void rewrite(Place& place) { rewrite(place.source); }

  void rewrite(model::Warning& warning) {
    auto& [code, message, source] = warning;
    all(message, source);
  }

  void rewrite(StackFrame& frame) {
    auto& [function, file, line] = frame;
    function = redactor_.function(function);
    file = redactor_.file(file);
  }

  void rewrite(SharedFrame& frame) {
    SharedFrame& rewritten = frames_[frame];
    if (!rewritten) {
      StackFrame copy = *frame;
      rewrite(copy);
      rewritten = std::make_shared<const StackFrame>(std::move(copy));
    }
    frame = rewritten;
  }

  void rewrite(ThreadRef& thread) {
    auto& [name, id, place] = thread;
    all(name, place);
  }

  void rewrite(Culprits& culprits) {
    auto& [threads, stack] = culprits;
    all(threads, stack);
  }

  void rewrite(ChainNode& node) {
    auto& [id, stage, thread_count, stage_size, activity, detail, is_root, waits_on] = node;
    all(stage, detail);
  }

  void rewrite(Evidence& evidence) {
    auto& [text, place] = evidence;
    all(text, place);
  }

  void rewrite(Where& where) {
    auto& [frame, place, caller] = where;
    all(frame, place, caller);
  }

  void rewrite(Finding& finding) {
    auto& [process, status, cause, symptom, confidence, headline, summary, lead, stage, rule, signature, where,
           culprits, chain, evidence, advice, owner, restart, avoid, span, caused_by, known] = finding;
    // What follows the stage is the engine's, and must not be read as the rest of a name, as in "tenant: waiting".
    const bool has_stage = !stage.empty() && headline.starts_with(stage);
    headline = has_stage ? redactor_.text(stage) + headline.substr(stage.size()) : redactor_.text(headline);
    all(summary, lead, stage, where, culprits, chain, evidence, advice, owner, restart, avoid, process, caused_by,
        known);
  }

  void rewrite(Concern& concern) {
    auto& [kind, text, threads] = concern;
    all(text, threads);
  }

  void rewrite(Change& change) {
    auto& [text, stage, function, before, now, is_cpu] = change;
    all(text, stage);
    function = redactor_.function(function);
  }

  void rewrite(StageReport& stage) { rewrite(stage.name); }

  void rewrite(DumpReport& dump) {
    auto& [place, format, time, thread_count, complete, number, backlog] = dump;
    rewrite(place);
  }

  void rewrite(ProcessReport& process) {
    auto& [label, pid, runtime, verdict, findings, concerns, changes, harmless, stages, dumps] = process;
    all(verdict, findings, concerns, changes, harmless, stages, dumps, label);
    runtime = redactor_.function(runtime);
  }

  void rewrite(Report& report) {
    auto& [verdict, processes, warnings] = report;
    all(verdict, processes, warnings);
  }

  void rewrite(CensusFrame& frame) {
    auto& [source, module, address, origin] = frame;
    rewrite(source);
    module = redactor_.file(module);
  }

  void rewrite(StackGroup& group) {
    auto& [stack, activity, kind, detail, call, site] = group;
    rewrite(detail);
  }

  void rewrite(Appearance& appearance) { rewrite(appearance.name); }

  void rewrite(FollowedThread& thread) {
    auto& [name, id, native_id, address, stage, movement, cpu_used_ms, cpu_percent, appearances] = thread;
    all(name, appearances);
  }

  void rewrite(CensusLock& lock) {
    auto& [dump, id, type, holder, holders_group, waiters] = lock;
    type = redactor_.function(type);
  }

  void rewrite(ProcessCensus& process) {
    auto& [label, pid, runtime, dumps, seconds, stages, frames, groups, threads, locks] = process;
    all(threads, stages, groups, frames, dumps, label, locks);
    runtime = redactor_.function(runtime);
  }

  void rewrite(Census& census) {
    auto& [processes, warnings] = census;
    all(processes, warnings);
  }

  void rewrite(TicketError& error) { rewrite(error.message); }

  void rewrite(Known& known) {
    auto& [note, link, match] = known;
    all(note, link, match);
  }

  void rewrite(FindingRow& row) {
    auto& [process, status, confidence, cause, stage, summary, signature, where, known, is_ongoing] = row;
    all(summary, stage, known, process);
    where = redactor_.function(where);
  }

  void rewrite(TicketRow& row) {
    auto& [ticket, position, dump_count, error, verdict, also, concerns] = row;
    all(ticket, error, verdict, also, concerns);
  }

  Redactor& redactor_;
  std::unordered_map<SharedFrame, SharedFrame> frames_;
};

}  // namespace

void rewrite(Report& report, Redactor& redactor) { Rewriter(redactor).all(report); }
void rewrite(Census& census, Redactor& redactor) { Rewriter(redactor).all(census); }
void rewrite(TicketRow& row, Redactor& redactor) { Rewriter(redactor).all(row); }
void rewrite(std::vector<model::Warning>& warnings, Redactor& redactor) { Rewriter(redactor).all(warnings); }

}  // namespace dumpdiag::redact
