#include "describe/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

bool is_monitor(const model::Thread& thread) { return thread.state == model::State::Blocked; }

std::string with_article(std::string_view noun) {
  // An initialism is read letter by letter: "an HTTP call", "a JDBC call".
  const bool is_initialism = noun.size() > 1 && noun[1] >= '0' && noun[1] <= 'Z';
  const std::string_view vowel_sounds = is_initialism ? "AEFHILMNORSX" : "AEIOUaeiou";
  return fmt::format("{} {}", noun.find_first_of(vowel_sounds) == 0 ? "an" : "a", noun);
}

std::string network_phrase(const Reading& reading) {
  if (reading.primitive == Primitive::Connect) return "connecting to a remote host";
  if (!reading.label.empty()) return fmt::format("in {} call", with_article(reading.label));
  return reading.primitive == Primitive::SocketWrite ? "writing to a remote peer" : "waiting for a remote peer";
}

std::string lock_phrase(const Process& process, Sighting at) {
  const model::Thread& thread = process.thread(at);
  const auto type = thread.blocker ? process.symbols().text(thread.blocker->lock.type) : "";
  const Reading& reading = process.reading(at);
  const auto where = model::short_name(process.function(reading, reading.acquirer));
  if (!where.empty()) return fmt::format("blocked on a {} in {}", is_monitor(thread) ? "monitor" : "lock", where);
  return type.empty() ? "blocked on a lock" : fmt::format("blocked on {}", with_article(model::method_of(type)));
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string capitalised(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z')
    text.front() = static_cast<char>(text.front() - 'a' + 'A');
  return text;
}

std::string uncapitalised(std::string text) {
  const auto word_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  if (word_end != std::string::npos && text[word_end] == ' ' && text.front() >= 'A' && text.front() <= 'Z')
    text.front() = static_cast<char>(text.front() - 'A' + 'a');
  return text;
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) {
    if (!text.empty()) text += &item == &items.back() ? " and " : ", ";
    text += item;
  }
  return text;
}

std::string quoted_name(std::string_view name) { return fmt::format("\"{}\"", name); }

std::string_view cause_phrase(Cause cause) {
  switch (cause) {
    case Cause::Database: return "waiting on the database";
    case Cause::Network: return "waiting on the network";
    case Cause::Dns: return "waiting on a name look-up";
    case Cause::Disk: return "waiting on file or console I/O";
    case Cause::Cpu: return "busy computing";
    case Cause::Gc: return "starving the program of CPU";
    case Cause::Sleep: return "sleeping while work waits";
    case Cause::Process: return "waiting on a child process";
    case Cause::LockCycle: return "waiting for itself";
    case Cause::SelfStarvation: return "waiting for its own pool";
    case Cause::Leak: return "waiting on an exhausted pool that nobody uses";
    case Cause::MissingConsumer: return "blocked on a queue that nobody drains";
    case Cause::Pinning: return "pinning every carrier";
    case Cause::PollGap: return "away from polling for too long";
    case Cause::IdleHolder: return "waiting on a lock that an idle session holds";
    case Cause::MissingSignal: return "waiting for a signal that nobody will give";
    case Cause::NoInput: return "no input";
    case Cause::Unknown: break;
  }
  return "held up, and the dumps do not show by what";
}

std::string work_phrase(Cause cause, const Reading& reading) {
  switch (cause) {
    case Cause::Database:
      return fmt::format("in {} call", with_article(reading.label.empty() ? "database" : reading.label));
    case Cause::Network: return network_phrase(reading);
    case Cause::Dns: return "in a name look-up";
    case Cause::Disk:
      return reading.primitive == Primitive::FileRead ? "reading a file or pipe" : "in file or console I/O";
    case Cause::Cpu: return "computing";
    case Cause::Gc: return "collecting garbage";
    case Cause::Sleep: return "asleep";
    case Cause::IdleHolder: return "waiting for its client";
    case Cause::Process: return "waiting for a child process";
    case Cause::Pinning: return reading.outline.own.empty() ? "kept by a pinned virtual thread" : "pinned to a carrier";
    case Cause::PollGap: return "away from polling";
    default: return "making no progress";
  }
}

std::string wait_phrase(const Process& process, Sighting at, Awaited kind) {
  const Reading& reading = process.reading(at);
  const auto site = model::short_name(process.function(reading, reading.outline.site()));
  const auto in_site = site.empty() ? "" : fmt::format(" in {}", site);
  switch (kind) {
    case Awaited::Lock: return lock_phrase(process, at);
    case Awaited::Space:
      return reading.queue != nullptr ? "blocked putting into " + reading.queue->name
                                      : "blocked on a full queue" + in_site;
    case Awaited::Resource:
      return reading.in_library_wait ? "waiting to borrow in " + call_name(process, reading)
                                     : "waiting for a permit or pooled resource" + in_site;
    case Awaited::Load: return "waiting for a shared load" + in_site;
    case Awaited::Future: return "waiting for a task's result" + in_site;
    case Awaited::Signal: return "waiting for other threads" + in_site;
    case Awaited::Reply: return "waiting for a reply" + in_site;
    case Awaited::ClassInit: return "waiting for a class initialiser" + in_site;
    default: return "waiting" + in_site;
  }
}

std::string_view wait_word(const Process& process, Sighting at, Awaited kind) {
  switch (kind) {
    case Awaited::Lock: return is_monitor(process.thread(at)) ? "monitor" : "lock";
    case Awaited::Space: return "queue";
    case Awaited::Resource: return "resource";
    case Awaited::Load: return "load";
    case Awaited::Future:
    case Awaited::Signal: return "result";
    case Awaited::Reply: return "reply";
    case Awaited::ClassInit: return "class-init";
    default: return "condition";
  }
}

std::string span_phrase(const Process& process, std::uint32_t first, std::uint32_t last) {
  constexpr double kMinute = 60;
  // Time-outs are set in seconds, so those are easier to compare for as long as they are few enough to take in.
  constexpr double kMostSeconds = 600;
  const double seconds = process.seconds(first, last).value_or(0);
  constexpr double kMostMinutes = 180;
  if (seconds > kMostMinutes * kMinute) return fmt::format(" ({:.0f} h)", seconds / kMinute / kMinute);
  if (seconds > kMostSeconds) return fmt::format(" ({:.0f} min)", seconds / kMinute);
  return seconds >= 1 ? fmt::format(" ({:.0f} s)", seconds) : "";
}

std::string dumps_phrase(const Series& series) {
  const std::size_t count = series.dumps.size();
  if (count == series.total) return count == 1 ? "the only dump" : counted(count, "dump");
  if (count == 1) return fmt::format("dump {} of {}", series.skipped + 1, series.total);
  return fmt::format("dumps {} {} {} of {}", series.skipped + 1, count == 2 ? "and" : "to", series.skipped + count,
                     series.total);
}

std::string seen_phrase(const Process& process, const Root& root) {
  const Series& series = process.series();
  const std::string span = span_phrase(process, root.moments.front().dump, root.moments.back().dump);
  if (series.total == 1) return "in the only dump";
  if (series.total == process.dump_count())
    return fmt::format("in {} of {} dumps{}", root.moments.size(), series.total, span);
  const std::string part = root.moments.size() < process.dump_count() ? fmt::format("{} of ", root.moments.size()) : "";
  return fmt::format("in {}{}{}", part, dumps_phrase(series), span);
}

std::optional<std::string> pack_label(const Process& process, Sighting at) {
  const rules::Stage* definition = process.stage(at).definition;
  if (definition == nullptr || definition->label.empty()) return std::nullopt;
  return rules::fill(definition->label, diagnose::stage_variables(*definition, process.thread(at).name));
}

std::string thread_name(const Process& process, Sighting at) {
  const model::Thread& thread = process.thread(at);
  if (!thread.named) return thread.name;
  return quoted_name(thread.name) +
         (!thread.id.empty() && process.has_namesake(at) ? fmt::format(" (id {})", thread.id) : "");
}

std::string thread_phrase(const Process& process, Sighting at) {
  if (auto label = pack_label(process, at)) return std::move(*label);
  const model::Thread& thread = process.thread(at);
  // "Thread 18298" and "Unnamed thread 4" say so themselves.
  const bool says_thread = !thread.named && thread.name.find("hread ") != std::string::npos;
  return (says_thread ? "" : "thread ") + thread_name(process, at);
}

std::string stage_phrase(const Stage& stage) {
  return stage.definition != nullptr ? stage.name : quoted_name(stage.name);
}

std::string call_name(const Process& process, const Reading& reading) {
  const bool computes = !reading.waits() && reading.cause == Cause::Cpu && reading.outline.site();
  // A stripped program has a name only for the C library's call.
  const std::string_view call = process.function(reading, computes ? reading.outline.site() : reading.call);
  return std::string(model::short_name(call == "??" ? process.function(reading, 0) : call));
}

Place place_of(const Process& process, Sighting at) { return {process.dump(at.dump).source, process.thread(at).line}; }

}  // namespace dumpdiag::describe
