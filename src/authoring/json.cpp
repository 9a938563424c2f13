#include <ostream>

#include "dumpdiag/authoring/output.hpp"
#include "dumpdiag/rules/example.hpp"
#include "report/json/values.hpp"

namespace dumpdiag::authoring {
namespace {

using report::Json;
using report::list;
using report::or_null;

void write_document(std::ostream& out, const Json& members) {
  Json document{{"schema_version", report::kSchemaVersion}};
  document.update(members);
  out << report::serialised(document, 2) << '\n';
}

Json pack_json(const rules::Pack& pack) {
  const auto value = [](const rules::Value& each) {
    return Json{{"name", each.name}, {"value", each.number}, {"about", or_null(each.about)}};
  };
  return {{"name", pack.name},
          {"title", or_null(pack.title)},
          {"file", or_null(pack.is_built_in ? "" : pack.file)},
          {"applies", pack.applies},
          {"sources", pack.sources},
          {"unverified", pack.unverified},
          {"values", list(pack.values, value)},
          {"stages", list(pack.stages, [](const auto& stage) { return Json{{"id", stage.id}, {"name", stage.name}}; })},
          {"diagnoses", list(pack.diagnoses, [](const auto& diagnosis) { return Json{{"id", diagnosis.id}}; })},
          {"examples", list(rules::examples_of(pack), [](const auto& each) { return Json{{"title", each.title}}; })}};
}

Json frame_json(const describe::FrameReading& frame) {
  const auto rule = [](const describe::RuleUse& use) {
    return Json{{"rule", use.rule}, {"pattern", use.pattern}, {"says", use.says}};
  };
  return {{"function", frame.function},
          {"is_operation", frame.is_operation},
          {"is_where", frame.is_site},
          {"rules", list(frame.rules, rule)}};
}

Json sign_json(const describe::SignUse& use) {
  return {{"sign", use.name}, {"weight", use.weight}, {"basis", use.basis}, {"text", use.text}};
}

Json wait_json(const describe::WaitReading& wait) {
  const auto rival = [](const describe::RivalReading& each) {
    return Json{{"answer", each.answer}, {"score", each.score}, {"signs", list(each.signs, sign_json)}};
  };
  return {{"stage", wait.stage},
          {"activity", wait.activity},
          {"thread_count", wait.thread_count},
          {"thread", wait.example.name},
          {"source", wait.example.place.source},
          {"line", wait.example.place.line},
          {"confidence", model::word(wait.confidence)},
          {"rivals", list(wait.rivals, rival)}};
}

Json stack_json(const describe::StackReading& stack) {
  return {{"stage", stack.stage},
          {"stage_rule", or_null(stack.stage_rule)},
          {"thread_count", stack.thread_count},
          {"thread", stack.example.name},
          {"source", stack.example.place.source},
          {"line", or_null(stack.example.place.line)},
          {"part", or_null(std::string(model::word(stack.part)))},
          {"activity", stack.activity},
          {"remarks", stack.remarks},
          {"signs", list(stack.signs, sign_json)},
          {"frames", list(stack.frames, frame_json)}};
}

Json finding_json(const describe::FindingReading& finding) {
  const auto outcome = [](const describe::DiagnosisOutcome& each) {
    return Json{{"rule", each.rule}, {"fired", each.fired}, {"reason", each.reason}};
  };
  const auto thread = [](const describe::ThreadRef& each) {
    return Json{{"name", each.name},
                {"id", or_null(each.id)},
                {"source", each.place.source},
                {"line", or_null(each.place.line)}};
  };
  return {{"status", model::word(finding.status)},
          {"confidence", model::word(finding.confidence)},
          {"cause", report::word_or_null(finding.cause)},
          {"symptom", report::word_or_null(finding.symptom)},
          {"stage", or_null(finding.stage)},
          {"culprits", list(finding.culprits, thread)},
          {"signs", list(finding.signs, sign_json)},
          {"diagnoses", list(finding.diagnoses, outcome)}};
}

Json process_json(const describe::ProcessExplanation& process) {
  const auto pack = [](const describe::PackUse& use) {
    return Json{{"name", use.name}, {"applies", use.applies}, {"function", or_null(use.function)}};
  };
  const auto dismissal = [](const describe::Dismissal& each) {
    return Json{{"stage", each.stage},
                {"cause", model::word(each.cause)},
                {"reason", each.reason},
                {"signs", list(each.signs, sign_json)}};
  };
  return {{"label", process.label},
          {"packs", list(process.packs, pack)},
          {"findings", list(process.findings, finding_json)},
          {"dismissed", list(process.dismissed, dismissal)},
          {"waits", list(process.waits, wait_json)},
          {"stacks", list(process.stacks, stack_json)}};
}

}  // namespace

void write_json(std::ostream& out, const rules::RuleBook& book) {
  write_document(out, {{"packs", list(book.packs(), pack_json)}});
}

void write_json(std::ostream& out, const rules::Pack& pack) { write_document(out, {{"pack", pack_json(pack)}}); }

void write_json(std::ostream& out, const std::vector<Checked>& packs) {
  const auto pack = [](const Checked& each) {
    return Json{{"name", each.pack->name}, {"file", each.pack->file}, {"warnings", each.warnings}};
  };
  write_document(out, {{"packs", list(packs, pack)}});
}

void write_json(std::ostream& out, const std::vector<Trial>& trials) {
  const auto example = [](const ExampleResult& each) {
    return Json{{"title", each.title}, {"passed", each.failures.empty()}, {"failures", each.failures}};
  };
  const auto pack = [&](const Trial& each) {
    return Json{{"name", each.pack}, {"examples", list(each.examples, example)}};
  };
  write_document(out, {{"packs", list(trials, pack)}});
}

void write_json(std::ostream& out, const describe::Explanation& explanation) {
  write_document(out, {{"processes", list(explanation.processes, process_json)},
                       {"warnings", list(explanation.warnings, report::warning_json)}});
}

}  // namespace dumpdiag::authoring
