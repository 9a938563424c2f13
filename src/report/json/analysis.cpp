#include "dumpdiag/report/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "dumpdiag/model/state_words.hpp"
#include "report/json/values.hpp"
#include "report/printable.hpp"

namespace dumpdiag::report {
namespace {

using model::word;

Json evidence_json(const describe::Evidence& evidence) {
  const auto place = evidence.place.value_or(describe::Place{});
  return {{"text", evidence.text.plain()}, {"source", or_null(place.source)}, {"line", or_null(place.line)}};
}

Json thread_ref_json(const describe::ThreadRef& thread) {
  return {
      {"name", thread.name}, {"id", or_null(thread.id)}, {"source", thread.place.source}, {"line", thread.place.line}};
}

Json change_json(const describe::Change& change) {
  return {{"text", change.text.plain()}, {"stage", change.stage}, {"function", or_null(change.function)},
          {"before", change.before},     {"now", change.now},     {"unit", change.is_cpu ? "cores" : "threads"}};
}

Json concern_json(const describe::Concern& concern) {
  return {{"kind", word(concern.kind)},
          {"text", concern.text.plain()},
          {"threads", list(concern.threads, thread_ref_json)}};
}

Json lock_use_json(const describe::LockUse& lock) {
  return {
      {"id", or_null(lock.id)}, {"class", or_null(lock.type)}, {"held", lock.is_held}, {"frame", or_null(lock.frame)}};
}

Json step_json(const describe::CycleStep& step) {
  return {{"thread", thread_ref_json(step.thread)},   {"others", step.others},
          {"holds", or_null(step.holds.plain())},     {"wants", step.wants.plain()},
          {"locks", list(step.locks, lock_use_json)}, {"link", step.proven ? "proven" : "inferred"}};
}

Json culprits_json(const describe::Culprits& culprits) {
  return {{"threads", list(culprits.threads, thread_ref_json)},
          {"stack", list(culprits.stack, [](const describe::SharedFrame& frame) { return frame->function; })},
          {"locks", list(culprits.locks, lock_use_json)}};
}

Json node_json(const describe::ChainNode& node) {
  const auto link_json = [](const describe::ChainLink& link) -> Json {
    return {{"id", link.id}, {"kind", link.kind}, {"link", link.proven ? "proven" : "inferred"}};
  };
  return {{"id", node.id},
          {"stage", node.stage},
          {"thread_count", node.thread_count},
          {"stage_size", node.stage_size},
          {"activity", word(node.activity)},
          {"detail", node.detail.plain()},
          {"thread", or_null(node.thread)},
          {"source", node.place.source},
          {"line", node.place.line},
          {"waits_on", list(node.waits_on, link_json)}};
}

Json where_json(const std::optional<describe::Where>& where) {
  if (!where) return {};
  return {
      {"function", where->frame.function}, {"file", or_null(where->frame.file)}, {"line", or_null(where->frame.line)}};
}

Json process_json(const describe::ProcessReport& process) {
  const auto counts_json = [](const describe::StageCounts& counts) -> Json {
    return {{"idle", counts.idle}, {"waiting", counts.waiting}, {"working", counts.working}};
  };
  const auto stage_json = [&](const describe::StageReport& stage) -> Json {
    return {{"name", stage.name}, {"dumps", list(stage.dumps, counts_json)}};
  };
  return {{"label", process.label},
          {"pid", or_null(process.pid)},
          {"runtime", or_null(process.runtime)},
          {"verdict", finding_json(process.verdict)},
          {"findings", list(process.findings, finding_json)},
          {"concerns", list(process.concerns, concern_json)},
          {"changes", list(process.changes, change_json)},
          {"harmless", list(process.harmless, evidence_json)},
          {"stages", list(process.stages, stage_json)},
          {"dumps", list(process.dumps, dump_json)}};
}

Json thread_json(const model::Symbols& symbols, const model::Thread& thread) {
  const auto lock_json = [&](const model::Lock& lock) -> Json {
    return {{"id", or_null(symbols.text(lock.id))}, {"class", or_null(symbols.text(lock.type))}};
  };
  const auto frame_json = [&](model::FrameId id) -> Json {
    const model::Frame& frame = symbols.frame(id);
    return {{"function", symbols.text(frame.function)},
            {"file", or_null(symbols.text(frame.file))},
            {"line", or_null(frame.line)},
            {"module", or_null(symbols.text(frame.module))}};
  };
  return {{"name", thread.name},
          {"id", or_null(thread.id)},
          {"native_id", or_null(thread.native_id)},
          {"state", word(thread.state)},
          {"cpu_ms", or_null(thread.cpu_ms)},
          {"virtual", thread.is_virtual},
          {"line", thread.line},
          {"frames", list(symbols.stack(thread.stack), frame_json)},
          {"holds", list(thread.holds, [&](const model::HeldLock& held) { return lock_json(held.lock); })},
          {"waits_for", thread.blocker ? lock_json(thread.blocker->lock) : Json()},
          {"wait_reason", or_null(symbols.text(thread.wait_reason))},
          {"waited_s", or_null(thread.waited_s)},
          {"created_by", thread.created_by ? frame_json(*thread.created_by) : Json()}};
}

}  // namespace

std::string serialised(const Json& value, int indent) {
  std::string text = value.dump(indent, ' ', false, Json::error_handler_t::replace);
  constexpr unsigned char kDelete = 0x7f;
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < kDelete; })) return text;
  // The library escapes only the controls below the space.
  std::string safe;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [code, length] = first_character(rest);
    const std::string_view character = rest.substr(0, std::max<std::size_t>(length, 1));
    safe += code >= kDelete && acts_on_terminal(code) ? fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code))
                                                      : character;
    rest.remove_prefix(character.size());
  }
  return safe;
}

Json warning_json(const model::Warning& warning) {
  return {{"code", warning.code}, {"message", warning.message}, {"source", or_null(warning.source)}};
}

Json dump_json(const describe::DumpReport& dump) {
  return {{"source", dump.place.source}, {"line", dump.place.line},           {"format", dump.format},
          {"time", or_null(dump.time)},  {"thread_count", dump.thread_count}, {"complete", or_null(dump.complete)},
          {"number", dump.number},       {"backlog", word(dump.backlog)}};
}

Json span_json(const std::optional<describe::Span>& span) {
  if (!span) return {};
  return {{"first", span->first},
          {"last", span->last},
          {"from", or_null(span->from)},
          {"to", or_null(span->to)},
          {"ongoing", span->is_ongoing}};
}

Json known_json(const std::optional<describe::Known>& known) {
  if (!known) return {};
  return {{"note", or_null(known->note)}, {"link", or_null(known->link)}, {"match", or_null(known->match)}};
}

Json finding_json(const describe::Finding& finding) {
  const auto plain = [](const describe::Sentence& sentence) { return sentence.plain(); };
  return {{"process", finding.process},
          {"status", word(finding.status)},
          {"cause", word_or_null(finding.cause)},
          {"confidence", word(finding.confidence)},
          {"summary", finding.summary.plain()},
          {"stage", or_null(finding.stage)},
          {"rule", or_null(finding.rule)},
          {"signature", or_null(finding.signature)},
          {"symptom", word_or_null(finding.symptom)},
          {"where", where_json(finding.where)},
          {"culprits", list(finding.culprits, culprits_json)},
          {"chain", list(finding.chain, node_json)},
          {"cycle", list(finding.cycle, step_json)},
          {"evidence", list(all_evidence(finding), evidence_json)},
          {"advice", list(all_advice(finding), plain)},
          {"owner", or_null(finding.owner.plain())},
          {"restart", or_null(finding.restart.plain())},
          {"avoid", list(finding.avoid, plain)},
          {"span", span_json(finding.span)},
          {"caused_by", or_null(finding.caused_by)},
          {"known", known_json(finding.known)}};
}

void write_json(std::ostream& out, const describe::Report& report, std::string_view tool_version) {
  const Json document{{"schema_version", kSchemaVersion},
                      {"tool_version", tool_version},
                      {"verdict", finding_json(report.verdict)},
                      {"processes", list(report.processes, process_json)},
                      {"warnings", list(report.warnings, warning_json)}};
  out << serialised(document, 2) << '\n';
}

// A thread to a line: spelled out in full the model is far larger than in memory, so it is never built whole.
void write_json(std::ostream& out, const model::Recording& recording) {
  out << R"({"schema_version":)" << kSchemaVersion << R"(,"dumps":[)";
  for (const model::Dump& dump : recording.dumps) {
    const std::string head = left_open({{"source", dump.source},
                                        {"line", dump.line},
                                        {"format", dump.format},
                                        {"time", or_null(dump.time ? dump.time->iso : "")},
                                        {"complete", or_null(dump.complete)},
                                        {"pid", or_null(dump.pid)},
                                        {"runtime", or_null(dump.runtime)}});
    out << (&dump == recording.dumps.data() ? "\n" : ",\n") << head << R"("threads":[)";
    for (const model::Thread& thread : dump.threads) {
      out << (&thread == dump.threads.data() ? "\n" : ",\n") << serialised(thread_json(recording.symbols, thread));
    }
    out << "]}";
  }
  out << "],\n\"warnings\":" << serialised(list(recording.warnings, warning_json)) << "}\n";
}

// On one line, since it may stand in for JSONL.
void write_json_error(std::ostream& out, std::string_view code, std::string_view message) {
  out << serialised({{"schema_version", kSchemaVersion}, {"error", {{"code", code}, {"message", message}}}}) << '\n';
}

}  // namespace dumpdiag::report
