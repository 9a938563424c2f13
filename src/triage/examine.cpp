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

void fill(Result& result, const describe::Report& report, const KnownSignatures& known) {
  const describe::Finding& verdict = report.verdict;
  report::TicketRow& row = result.row;
  row.status = verdict.status;
  row.confidence = verdict.confidence;
  row.cause = verdict.cause ? model::word(*verdict.cause) : "";
  row.stage = verdict.stage;
  row.summary = verdict.summary;
  row.signature = verdict.signature;
  row.where = verdict.where ? verdict.where->frame.function : "";
  row.known = look_up(known, verdict.signature);
  for (const describe::ProcessReport& process : report.processes) {
    row.dump_count += process.dumps.size();
    result.grades.push_back({process.verdict.status, process.verdict.confidence});
    for (const describe::Finding& finding : process.findings)
      result.grades.push_back({finding.status, finding.confidence});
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
    const describe::Report report = describe::report_on(recording, book);
    Result result{.row = {.ticket = name}};
    if (settings.marker) result.secrets = report::find_secrets(recording, settings.marker);
    fill(result, report, settings.known);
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
