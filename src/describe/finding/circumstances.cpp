// What the system adds to a finding, where `capture` has recorded it.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "describe/finding/focus.hpp"
#include "describe/words/phrases.hpp"

namespace dumpdiag::describe {
namespace {

using model::Endpoint;

Sentence endpoint_name(const Process& process, const model::Thread& thread) {
  constexpr auto kStandard = std::to_array<std::string_view>({"standard input", "standard output", "standard error"});
  Sentence what = Piece{Piece::Kind::Name, std::string(process.symbols().text(thread.endpoint.name))};
  if (what.empty()) what = thread.endpoint.kind == Endpoint::Kind::Pipe ? "a pipe" : "a local socket";
  const auto descriptor = static_cast<std::size_t>(thread.descriptor.value_or(-1));
  return descriptor < kStandard.size() ? say("{} ({})", kStandard.at(descriptor), what) : what;
}

Sentence endpoint_phrase(const Process& process, const model::Thread& thread, bool is_stuck) {
  const Sentence name = endpoint_name(process, thread);
  const bool is_remote = thread.endpoint.kind == Endpoint::Kind::Socket && thread.endpoint.name != 0;
  switch (thread.endpoint.operation) {
    case Endpoint::Operation::Connect: return say("connecting to {}", name);
    case Endpoint::Operation::Sync: return say("flushing {}", name);
    case Endpoint::Operation::Write: return say("blocked writing to {}", name);
    case Endpoint::Operation::Read: break;
  }
  return say(!is_remote ? "blocked reading {}" : is_stuck ? "no reply from {}" : "slow replies from {}", name);
}

/// Only if most of the culprits are at one endpoint: a server's threads each have a client of their own.
void say_endpoint(const Process& process, const Root& root, const Focus& focus, Finding& finding) {
  if (!is_one_of(root.cause, Cause::Network, Cause::Database, Cause::Disk, Cause::Dns)) return;
  const bool is_stuck = is_one_of(focus.course, Course::Still, Course::Unchanged, Course::Unknown);
  std::map<std::string, std::pair<std::size_t, Sentence>> votes;
  std::size_t known = 0;
  for (const diagnose::Moment& moment : root.moments) {
    for (const auto culprit : moment.culprits) {
      const model::Thread& thread = process.thread({moment.dump, culprit});
      if (thread.endpoint.kind == Endpoint::Kind::None) continue;
      const Sentence phrase = endpoint_phrase(process, thread, is_stuck);
      ++votes.try_emplace(phrase, 0, phrase).first->second.first;
      ++known;
    }
  }
  const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second.first; });
  if (most == votes.end() || most->second.first * 2 <= known) return;
  finding.headline = say("{}: {}", stage_name(process.stage(focus.example)), most->second.second);
  finding.summary += say(" The system shows: {}.", most->second.second);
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
    const Piece line{Piece::Kind::Setting, fmt::format("{}:{}", file.substr(file.rfind('/') + 1), frame.line)};
    finding.summary += say(" The job that hangs is {}{}.", function_name(process.symbols().text(frame.function)),
                           file.empty() ? "" : say(" ({})", line));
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
        {"The thread is in uninterruptible I/O (state D), which points at the disk or a network file system.",
         place_of(process, focus.example)});
  }
  const auto& children = process.dump(focus.example.dump).children;
  if (root.cause != Cause::Process || children.empty()) return;
  std::vector<Sentence> names;
  for (const auto& [pid, name] : std::span(children).first(std::min(children.size(), kMostChildren)))
    names.push_back(say("{} ({})", pid, Piece{Piece::Kind::Name, name}));
  if (children.size() > names.size()) names.push_back(say("{} more", children.size() - names.size()));
  finding.evidence.push_back(
      {say("The child {} {}.", children.size() == 1 ? "process is" : "processes are", listed(names)), std::nullopt});
}

}  // namespace dumpdiag::describe
