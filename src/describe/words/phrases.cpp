#include "describe/words/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "describe/words/where.hpp"
#include "dumpdiag/model/function_name.hpp"

namespace dumpdiag::describe {
namespace {

bool is_monitor(const model::Thread& thread) { return thread.state == model::State::Blocked; }

std::string network_phrase(const Reading& reading) {
  if (reading.primitive == Primitive::Connect) return "connecting to a remote host";
  if (!reading.label.empty()) return fmt::format("in {} call", with_article(reading.label));
  return reading.primitive == Primitive::SocketWrite ? "writing to a remote peer" : "waiting for a remote peer";
}

std::string disk_phrase(const Reading& reading) {
  if (reading.primitive == Primitive::FileRead) return "reading a file or pipe";
  return reading.stream.empty() ? "in file or console I/O" : fmt::format("writing to {}", reading.stream);
}

Words words_for(const rules::Variables& captures) {
  Words words;
  for (const auto& [name, value] : captures)
    words.emplace(name,
                  Piece{.kind = Piece::Kind::Name, .text = value, .privacy = model::from_word<model::Private>(name)});
  return words;
}

}  // namespace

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
    case Cause::Leak: return "waiting on an empty pool, probably a leak";
    case Cause::MissingConsumer: return "blocked on a full queue that has no consumer";
    case Cause::Pinning: return "pinning every carrier";
    case Cause::PollGap: return "away from polling for too long";
    case Cause::IdleHolder: return "blocked by an idle transaction";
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
    case Cause::Disk: return disk_phrase(reading);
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

Sentence brief_wait_phrase(const Process& process, Sighting at, Awaited kind) {
  const Reading& reading = process.reading(at);
  switch (kind) {
    case Awaited::Lock: return is_monitor(process.thread(at)) ? "blocked on a monitor" : "blocked on a lock";
    case Awaited::Space:
      if (reading.is_on_channel) return "blocked sending on a channel";
      return reading.queue != nullptr ? "blocked putting into " + reading.queue->name : "blocked on a full queue";
    case Awaited::Resource:
      return reading.in_library_wait ? "waiting to borrow" : "waiting for a permit or pooled resource";
    case Awaited::Load: return "waiting for a shared load";
    case Awaited::Future: return "waiting for a task's result";
    case Awaited::Signal: return "waiting for other threads";
    case Awaited::Reply: return "waiting for a reply";
    case Awaited::ClassInit: return "waiting for a class initialiser";
    default: return reading.is_on_channel ? "waiting on a channel" : "waiting";
  }
}

Sentence wait_phrase(const Process& process, Sighting at, Awaited kind) {
  const Reading& reading = process.reading(at);
  Sentence phrase = brief_wait_phrase(process, at, kind);
  if (kind == Awaited::Space && reading.queue != nullptr) return phrase;
  const Sentence site = kind == Awaited::Lock ? function_name(process.function(reading, reading.acquirer))
                        : kind == Awaited::Resource && reading.in_library_wait ? call_name(process, reading)
                                                                               : site_name(process, reading);
  return site.empty() ? phrase : say("{} in {}", phrase, site);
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

Words captures_of(const Process& process, Sighting at) {
  const rules::Stage* definition = process.stage(at).definition;
  return definition == nullptr ? Words() : words_for(definition->threads.captures(process.thread(at).name));
}

Sentence pack_label(const Process& process, Sighting at) {
  const rules::Stage* definition = process.stage(at).definition;
  if (definition == nullptr || definition->label.empty()) return {};
  return filled(definition->label, words_for(diagnose::stage_variables(*definition, process.thread(at).name)));
}

Sentence thread_name(const Process& process, Sighting at) {
  const model::Thread& thread = process.thread(at);
  Sentence name = Piece{Piece::Kind::Thread, thread.name, thread.named};
  if (thread.named && !thread.id.empty() && process.has_namesake(at)) name += fmt::format(" (id {})", thread.id);
  return name;
}

Sentence thread_phrase(const Process& process, Sighting at) {
  if (Sentence label = pack_label(process, at); !label.empty()) return label;
  const model::Thread& thread = process.thread(at);
  // "Thread 18298" and "Unnamed thread 4" say so themselves.
  const bool says_thread = !thread.named && (process.is_go() || thread.name.find("hread ") != std::string::npos);
  return say(says_thread ? "{}" : "thread {}", thread_name(process, at));
}

Sentence stage_name(const Stage& stage) { return Piece{Piece::Kind::Stage, stage.name}; }

Sentence stage_phrase(const Stage& stage) { return Piece{Piece::Kind::Stage, stage.name, stage.definition == nullptr}; }

Sentence call_name(const Process& process, const Reading& reading) {
  if (!reading.waits() && reading.cause == Cause::Cpu && reading.outline.site()) return site_name(process, reading);
  // A stripped program has a name only for the C library's call.
  const std::string_view call = process.function(reading, reading.call);
  return function_name(call == "??" ? process.function(reading, 0) : call);
}

Sentence site_name(const Process& process, const Reading& reading) {
  return function_name(process.function(reading, telling_frame(process, reading)));
}

Sentence awaited_lock_phrase(const Process& process, Sighting at) {
  const auto& blocker = process.thread(at).blocker;
  if (!blocker) return "a lock";
  const auto lock_word = [](std::string_view text) { return Piece{Piece::Kind::Lock, std::string(text)}; };
  const std::string_view type = process.symbols().text(blocker->lock.type);
  if (blocker->kind == model::Blocker::Kind::ClassInit)
    return type.empty() ? "a class's initialisation" : say("the initialisation of {}", lock_word(type));
  const bool is_monitor = blocker->kind == model::Blocker::Kind::Enter && !process.dump(at.dump).is_native;
  // A synchronizer is a class inside its lock's: "ReentrantLock$NonfairSync".
  std::string_view name = process.is_go() ? type : type.substr(type.rfind('.') + 1);
  if (!is_monitor) name = name.substr(0, name.find('$'));
  const std::string_view id = process.symbols().text(blocker->lock.id);
  Sentence phrase = name.empty() || name == "Object"
                        ? say("{} {}", id.empty() ? "a" : "the", is_monitor ? "monitor" : "lock")
                        : say(is_monitor ? "the {} monitor" : "the {}", lock_word(name));
  return id.empty() ? phrase : say("{} {}", phrase, lock_word(id));
}

Place place_of(const Process& process, Sighting at) { return {process.dump(at.dump).source, process.thread(at).line}; }

ThreadRef reference_to(const Process& process, Sighting at) {
  return {process.thread(at).name, process.thread(at).id, place_of(process, at)};
}

}  // namespace dumpdiag::describe
