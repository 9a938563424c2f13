// What the system adds to a finding, where `capture` has recorded it.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "describe/focus.hpp"
#include "describe/phrases.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

using model::Endpoint;

std::string endpoint_name(const Process& process, const model::Thread& thread) {
  constexpr auto kStandard = std::to_array<std::string_view>({"standard input", "standard output", "standard error"});
  const std::string name(process.symbols().text(thread.endpoint.name));
  const std::string what = !name.empty()                                  ? name
                           : thread.endpoint.kind == Endpoint::Kind::Pipe ? "a pipe"
                                                                          : "a local socket";
  const auto descriptor = static_cast<std::size_t>(thread.descriptor.value_or(-1));
  return descriptor < kStandard.size() ? fmt::format("{} ({})", kStandard.at(descriptor), what) : what;
}

std::string endpoint_phrase(const Process& process, const model::Thread& thread, bool is_stuck) {
  const std::string name = endpoint_name(process, thread);
  const bool is_remote = thread.endpoint.kind == Endpoint::Kind::Socket && thread.endpoint.name != 0;
  switch (thread.endpoint.operation) {
    case Endpoint::Operation::Connect: return "connecting to " + name;
    case Endpoint::Operation::Sync: return "flushing " + name;
    case Endpoint::Operation::Write: return "blocked writing to " + name;
    case Endpoint::Operation::Read: break;
  }
  return (!is_remote ? "blocked reading " : is_stuck ? "no reply from " : "slow replies from ") + name;
}

/// Only if most of the culprits are at one endpoint: a server's threads each have a client of their own.
void say_endpoint(const Process& process, const Root& root, const Focus& focus, Finding& finding) {
  if (!is_one_of(root.cause, Cause::Network, Cause::Database, Cause::Disk, Cause::Dns)) return;
  const bool is_stuck = is_one_of(focus.course, Course::Still, Course::Unchanged, Course::Unknown);
  std::map<std::string, std::size_t> votes;
  std::size_t known = 0;
  for (const diagnose::Moment& moment : root.moments) {
    for (const auto culprit : moment.culprits) {
      const model::Thread& thread = process.thread({moment.dump, culprit});
      if (thread.endpoint.kind == Endpoint::Kind::None) continue;
      ++votes[endpoint_phrase(process, thread, is_stuck)];
      ++known;
    }
  }
  const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  if (most == votes.end() || most->second * 2 <= known) return;
  finding.headline = fmt::format("{}: {}", finding.stage, most->first);
  finding.summary += fmt::format(" The system shows: {}.", most->first);
}

/// The test or task that the process runs for, at its own line, where that is not already the finding's place.
void say_job(const Process& process, const Focus& focus, Finding& finding) {
  const diagnose::Moment& moment = *focus.moment;
  for (const auto* threads : {&moment.culprits, &moment.victims}) {
    const auto job = std::ranges::find_if(*threads, [&](std::uint32_t thread) {
      const diagnose::Outline& outline = process.reading({moment.dump, thread}).outline;
      return outline.test.has_value();
    });
    if (job == threads->end()) continue;
    const Sighting at{moment.dump, *job};
    const Reading& reading = process.reading(at);
    const model::Frame& frame = process.frame(reading, reading.outline.test.value_or(0));
    const std::string_view file = process.symbols().text(frame.file);
    finding.summary +=
        fmt::format(" The job that hangs is {}{}.", model::short_name(process.symbols().text(frame.function)),
                    file.empty() ? "" : fmt::format(" ({}:{})", file.substr(file.rfind('/') + 1), frame.line));
    return;
  }
}

}  // namespace

void say_circumstances(const Process& process, const Root& root, const Focus& focus, Finding& finding) {
  constexpr std::size_t kMostChildren = 3;
  say_endpoint(process, root, focus, finding);
  say_job(process, focus, finding);
  if (process.thread(focus.example).is_uninterruptible) {
    finding.evidence.push_back(
        {"It is in uninterruptible I/O (state D), which points at the disk or a network file system.",
         place_of(process, focus.example)});
  }
  const auto& children = process.dump(focus.example.dump).children;
  if (root.cause != Cause::Process || children.empty()) return;
  std::vector<std::string> names;
  for (const auto& [pid, name] : std::span(children).first(std::min(children.size(), kMostChildren)))
    names.push_back(fmt::format("{} ({})", pid, name));
  if (children.size() > names.size()) names.push_back(fmt::format("{} more", children.size() - names.size()));
  finding.evidence.push_back(
      {fmt::format("The child {} {}.", children.size() == 1 ? "process is" : "processes are", listed(names)),
       std::nullopt});
}

}  // namespace dumpdiag::describe
