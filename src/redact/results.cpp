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

  void rewrite(Sentence& sentence) {
    sentence = sentence.with([&](Piece& piece) {
      const bool is_code = model::is_one_of(piece.kind, Piece::Kind::Function, Piece::Kind::Lock);
      std::string text = is_code ? redactor_.function(piece.text) : redactor_.text(piece.text);
      // A tenant such as "3" is private here, and not wherever else that text turns up.
      if (piece.privacy && text == piece.text) text = redactor_.placeholder(*piece.privacy, piece.text);
      piece.text = std::move(text);
    });
  }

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

  void rewrite(LockUse& lock) {
    auto& [id, type, is_held, frame] = lock;
    type = redactor_.function(type);
  }

  void rewrite(Culprits& culprits) {
    auto& [threads, stack, locks] = culprits;
    all(threads, stack, locks);
  }

  void rewrite(ChainNode& node) {
    auto& [id, stage, thread_count, stage_size, activity, detail, brief, is_root, waits_on, members, place, thread] =
        node;
    all(stage, detail, brief, place, thread);
  }

  void rewrite(CycleStep& step) {
    auto& [thread, others, holds, wants, locks, proven, text] = step;
    all(thread, holds, wants, locks, text);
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
           culprits, chain, cycle, evidence, advice, owner, restart, avoid, span, caused_by, known, noun] = finding;
    all(headline, summary, lead, stage, where, culprits, chain, cycle, evidence, advice, owner, restart, avoid, process,
        caused_by, known);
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

  void rewrite(ListedFrame& frame) {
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

  void rewrite(ListedLock& lock) {
    auto& [dump, id, type, holder, holders_group, waiters] = lock;
    type = redactor_.function(type);
  }

  void rewrite(LockLine& line) {
    auto& [frame, use, type, id] = line;
    type = redactor_.function(type);
  }

  void rewrite(ProcessThreads& process) {
    auto& [label, pid, runtime, dumps, seconds, stages, frames, groups, threads, locks, lock_lines, noun] = process;
    all(threads, stages, groups, frames, dumps, label, locks, lock_lines);
    runtime = redactor_.function(runtime);
  }

  void rewrite(ThreadList& listing) {
    auto& [processes, warnings] = listing;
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
void rewrite(ThreadList& listing, Redactor& redactor) { Rewriter(redactor).all(listing); }
void rewrite(TicketRow& row, Redactor& redactor) { Rewriter(redactor).all(row); }
void rewrite(std::vector<model::Warning>& warnings, Redactor& redactor) { Rewriter(redactor).all(warnings); }

}  // namespace dumpdiag::redact
