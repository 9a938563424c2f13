#include <fmt/format.h>
#include <sys/stat.h>

#include "dumpdiag/describe/describe.hpp"
#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/triage/tickets.hpp"

namespace dumpdiag::triage {
namespace {

/// A stray pipe that `tickets/*` has picked up would hold up the batch for ever. The shell's <(...) has a writer.
void refuse_special_file(const std::string& ticket) {
  if (ticket == "-" || ticket == "/dev/stdin" || ticket.starts_with("/dev/fd/") || ticket.starts_with("/proc/self/fd/"))
    return;
  struct stat status{};
  if (::stat(ticket.c_str(), &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) return;
  throw parse::ReadError("unreadable", fmt::format("{} is a pipe, socket or device; save its dumps to a file", ticket));
}

report::FindingRow row_of(const describe::Finding& finding) {
  return {.process = finding.process,
          .status = finding.status,
          .confidence = finding.confidence,
          .cause = std::string(finding.cause ? model::word(*finding.cause) : ""),
          .stage = finding.stage,
          .summary = finding.summary,
          .signature = finding.signature,
          .where = finding.where ? finding.where->frame.function : "",
          .known = finding.known,
          .is_ongoing = finding.is_ongoing()};
}

void fill(Result& result, const describe::Report& report) {
  report::TicketRow& row = result.row;
  row.verdict = row_of(report.verdict);
  for (const describe::Finding* finding : report::others_in(report)) row.also.push_back(row_of(*finding));
  for (const describe::ProcessReport& process : report.processes) {
    row.dump_count += process.dumps.size();
    for (const describe::Concern& concern : process.concerns) row.concerns.push_back({concern.kind, concern.text});
  }
  result.warnings = report.warnings;
}

}  // namespace

Result examine(const std::string& ticket, const rules::RuleBook& book, const Settings& settings) {
  // JSON would make one name of any two that differ only in bytes which are not UTF-8.
  const std::string name = input::to_utf8(ticket);
  const auto failed = [&](const std::string& code, std::string_view message) {
    Result result{.row = {.ticket = name, .error = report::TicketError{code, input::to_utf8(message)}}};
    if (settings.wants_lines) result.line = report::json_line(result.row, {}, settings.tool_version);
    return result;
  };
  try {
    refuse_special_file(ticket);
    const model::Recording recording = parse::read_paths({ticket}, settings.reading);
    describe::Report report = describe::report_on(recording, book);
    settings.known.annotate(report);
    Result result{.row = {.ticket = name}};
    if (settings.marker) result.secrets = redact::find_secrets(recording, settings.marker);
    fill(result, report);
    if (settings.wants_lines) result.line = report::json_line(result.row, report, settings.tool_version);
    return result;
  } catch (const parse::ReadError& error) {
    return failed(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return failed("out-of-memory", "out of memory; try this ticket alone, or fewer --jobs");
  } catch (const std::exception& error) {
    return failed("internal", error.what());
  }
}

}  // namespace dumpdiag::triage
