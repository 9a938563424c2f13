#include <ostream>

#include "dumpdiag/report/batch.hpp"
#include "report/json/values.hpp"

namespace dumpdiag::report {
namespace {

Json error_json(const TicketError& error) { return {{"code", error.code}, {"message", error.message}}; }

/// Enough of a finding to count it, show it and look it up after a merge too.
Json brief_json(const describe::Finding* finding) {
  return {{"process", finding->process},
          {"status", model::word(finding->status)},
          {"cause", word_or_null(finding->cause)},
          {"confidence", model::word(finding->confidence)},
          {"stage", or_null(finding->stage)},
          {"signature", or_null(finding->signature)},
          {"summary", finding->summary},
          {"function", or_null(finding->where ? finding->where->frame.function : "")},
          {"functions", describe::functions_of(*finding)},
          {"span", span_json(finding->span)},
          {"caused_by", or_null(finding->caused_by)},
          {"known", known_json(finding->known)}};
}

Json problem_json(const Batch& batch, const Problem& problem) {
  const FindingRow& first = *problem.finding;
  return {{"signature", first.signature},
          {"signatures", problem.signatures},
          {"ticket_count", problem.rows.size()},
          {"status", model::word(first.status)},
          {"cause", or_null(first.cause)},
          {"stage", or_null(first.stage)},
          {"function", or_null(first.where)},
          {"summary", first.summary},
          {"known", known_json(first.known)},
          {"tickets", list(problem.rows, [&](std::size_t row) { return batch.rows[row].ticket; })}};
}

}  // namespace

std::vector<const describe::Finding*> others_in(const describe::Report& report) {
  std::vector<const describe::Finding*> others;
  for (const describe::ProcessReport& process : report.processes) {
    if (process.label != report.verdict.process) others.push_back(&process.verdict);
    // The first finding is the verdict.
    for (std::size_t i = 1; i < process.findings.size(); ++i) others.push_back(&process.findings[i]);
  }
  return others;
}

std::string json_line(const TicketRow& row, const describe::Report& report, std::string_view tool_version) {
  // The ticket comes early, so that a line which a full disk has cut short still says whose it was.
  Json line{{"schema_version", kSchemaVersion},
            {"tool_version", tool_version},
            {"ticket", row.ticket},
            {"dump_count", row.dump_count}};
  // An ordered object copies its members whenever it grows.
  constexpr std::size_t kMostMembers = 9;
  line.get_ref<Json::object_t&>().reserve(kMostMembers);
  if (row.error) {
    line["error"] = error_json(*row.error);
  } else {
    line["verdict"] = finding_json(report.verdict);
    line["also"] = list(others_in(report), brief_json);
    line["concerns"] = list(row.concerns, [](const describe::Concern& concern) -> Json {
      return {{"kind", model::word(concern.kind)}, {"text", concern.text.plain()}};
    });
    line["known"] = known_json(row.verdict.known);
  }
  line["warnings"] = list(report.warnings, warning_json);
  return serialised(line);
}

void write_json(std::ostream& out, const Batch& batch, const std::function<std::string(const TicketRow&)>& line_of,
                const std::optional<TicketError>& failure, std::string_view tool_version) {
  Json head{{"schema_version", kSchemaVersion}, {"tool_version", tool_version}};
  if (failure) head["error"] = error_json(*failure);
  head["ticket_count"] = batch.rows.size();
  for (const auto& [status, count] : batch.counts) head["counts"][std::string(status)] = count;
  out << left_open(head) << "\n\"problems\":[";
  for (const Problem& problem : batch.problems)
    out << (&problem == batch.problems.data() ? "\n" : ",\n") << serialised(problem_json(batch, problem));
  out << "],\n\"tickets\":[";
  for (const TicketRow& row : batch.rows) out << (&row == batch.rows.data() ? "\n" : ",\n") << line_of(row);
  out << "]}\n";
}

}  // namespace dumpdiag::report
