#include <fmt/format.h>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

/// "dump 9, at 10:01:03", with the date if the series has several.
std::string moment_phrase(const Series& series, std::uint32_t dump) {
  constexpr std::size_t kDate = std::string_view("2026-01-01").size();
  constexpr std::size_t kClock = std::string_view("10:01:03").size();
  std::string number = fmt::format("dump {}", series.skipped + dump + 1);
  const auto day_of = [](const model::Dump* each) { return each->time ? each->time->iso.substr(0, kDate) : ""; };
  const auto& time = series.dumps[dump]->time;
  if (!time || time->iso.size() <= kDate + kClock) return number;
  const bool is_one_day = day_of(series.dumps.front()) == day_of(series.dumps.back());
  return fmt::format("{} ({}{})", number, is_one_day ? "" : day_of(series.dumps[dump]) + " ",
                     time->iso.substr(kDate + 1, kClock));
}

void say_time(const Series& series, const diagnose::Span& span, Finding& finding) {
  if (span.is_ongoing) {
    if (span.first > 0)
      finding.summary += fmt::format(" The stall began by {}, and is not over.", moment_phrase(series, span.first));
    return;
  }
  finding.headline += ", now over";
  finding.summary +=
      fmt::format(" The stall {} {}, and was over by {}.", span.first > 0 ? "began by" : "was already there in",
                  moment_phrase(series, span.first), moment_phrase(series, span.last + 1));
  finding.advice.insert(finding.advice.begin(),
                        "Find what set the stall off in the logs and metrics of that time, or it may come back.");
  finding.restart = "The stall is over, so a restart gains nothing now.";
}

void say_child(const Diagnosis& child, Finding& finding) {
  finding.caused_by = child.series.label;
  finding.summary += say(" Its child, {}, has a problem of its own, which explains this one.",
                         Piece{Piece::Kind::Process, finding.caused_by});
  finding.advice = {Sentence("Deal with the child's finding first.")};
  finding.restart = {};
  finding.avoid.clear();
}

void say_server(const Diagnosis& server, Finding& finding) {
  finding.caused_by = server.series.label;
  finding.summary += say(" The server in {} has a problem of its own, which explains this one.",
                         Piece{Piece::Kind::Process, finding.caused_by});
  finding.advice.insert(finding.advice.begin(),
                        "Deal with the server's finding first. The dumps do not name a call's address, so check that "
                        "it is the server that this process calls.");
  finding.restart = "Restarting this process does not help while the server is held up.";
}

}  // namespace

Span span_in(const Series& series, const diagnose::Span& span) {
  const auto time_of = [&](std::uint32_t dump) {
    return series.dumps[dump]->time ? series.dumps[dump]->time->iso : "";
  };
  return {series.skipped + span.first + 1, series.skipped + span.last + 1, time_of(span.first), time_of(span.last),
          span.is_ongoing};
}

void say_time_and_server(const Diagnosis& diagnosis, const Root& root, Finding& finding) {
  finding.span = span_in(diagnosis.series, root.span);
  if (root.caused_by != nullptr) {
    const auto is_it = [&](const model::ChildProcess& child) { return child.pid == root.caused_by->series.pid; };
    const bool is_child = root.cause != Cause::Network && root.cause != Cause::Database &&
                          std::ranges::any_of(diagnosis.series.dumps.back()->children, is_it);
    is_child ? say_child(*root.caused_by, finding) : say_server(*root.caused_by, finding);
  }
  say_time(diagnosis.series, root.span, finding);
}

}  // namespace dumpdiag::describe
