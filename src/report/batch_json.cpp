#include <ostream>

#include "dumpdiag/report/batch.hpp"
#include "report/json_values.hpp"

namespace dumpdiag::report {
namespace {

Json error_json(const TicketError& error) { return {{"code", error.code}, {"message", error.message}}; }

Json known_json(const std::optional<Known>& known) {
  if (!known) return {};
  return {{"note", or_null(known->note)}, {"link", or_null(known->link)}};
}

/// Every verdict and finding but the ticket's own verdict. --fail-on counts them, and must do so after a merge too.
Json also_json(const describe::Report& report) {
  Json all = Json::array();
  const auto add = [&](const describe::Finding& finding) {
    all.push_back({{"process", finding.process},
                   {"status", model::word(finding.status)},
                   {"cause", word_or_null(finding.cause)},
                   {"confidence", model::word(finding.confidence)},
                   {"stage", or_null(finding.stage)},
                   {"signature", or_null(finding.signature)}});
  };
  for (const describe::ProcessReport& process : report.processes) {
    if (process.label != report.verdict.process) add(process.verdict);
    // The first finding is the verdict.
    for (std::size_t i = 1; i < process.findings.size(); ++i) add(process.findings[i]);
  }
  return all;
}

Json problem_json(const Batch& batch, const Problem& problem) {
  const TicketRow& first = batch.rows[problem.rows.front()];
  return {{"signature", first.signature},
          {"ticket_count", problem.rows.size()},
          {"status", status_word(first)},
          {"cause", or_null(first.cause)},
          {"stage", or_null(first.stage)},
          {"function", or_null(first.where)},
          {"summary", first.summary},
          {"known", known_json(first.known)},
          {"tickets", list(problem.rows, [&](std::size_t row) { return batch.rows[row].ticket; })}};
}

}  // namespace

std::string json_line(const TicketRow& row, const describe::Report& report, std::string_view tool_version) {
  // The ticket comes early, so that a line which a full disk has cut short still says whose it was.
  Json line{{"schema_version", kSchemaVersion},
            {"tool_version", tool_version},
            {"ticket", row.ticket},
            {"dump_count", row.dump_count}};
  // An ordered object copies its members whenever it grows.
  constexpr std::size_t kMostMembers = 8;
  line.get_ref<Json::object_t&>().reserve(kMostMembers);
  if (row.error) {
    line["error"] = error_json(*row.error);
  } else {
    line["verdict"] = finding_json(report.verdict);
    line["also"] = also_json(report);
    line["known"] = known_json(row.known);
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
