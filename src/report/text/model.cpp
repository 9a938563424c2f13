#include <fmt/format.h>

#include <ostream>

#include "dumpdiag/model/state_words.hpp"
#include "dumpdiag/report/text.hpp"
#include "report/frame_text.hpp"

namespace dumpdiag::report {
namespace {

void write_line(std::ostream& out, std::string_view text) { out << printable(text) << '\n'; }

void write_thread(std::ostream& out, const model::Symbols& symbols, const model::Thread& thread) {
  const auto write_lock = [&](std::string_view verb, const model::Lock& lock) {
    write_line(out, fmt::format("    {} {}{}{}", verb, symbols.text(lock.type), lock.id == 0 ? "" : " ",
                                symbols.text(lock.id)));
  };
  write_line(out, fmt::format("  \"{}\" {}{}{}", thread.name, model::word(thread.state),
                              thread.id.empty() ? "" : " id=" + thread.id,
                              thread.cpu_ms ? fmt::format(" cpu={:.2f}ms", *thread.cpu_ms) : ""));
  if (thread.wait_reason != 0) {
    write_line(out, fmt::format("    [{}{}]", symbols.text(thread.wait_reason),
                                thread.waited_s ? fmt::format(", at least {:.0f} s", *thread.waited_s) : ""));
  }
  if (thread.blocker) write_lock("waits for", thread.blocker->lock);
  for (const auto& held : thread.holds) write_lock("holds", held.lock);
  const auto write_frame = [&](const std::string& lead, model::FrameId id) {
    write_line(out,
               lead + frame_text(symbols.function(id), symbols.text(symbols.frame(id).file), symbols.frame(id).line));
  };
  for (const auto id : symbols.stack(thread.stack)) write_frame("    at ", id);
  if (thread.created_by) write_frame("    created by ", *thread.created_by);
}

}  // namespace

void write_text(std::ostream& out, const model::Recording& recording) {
  for (const model::Dump& dump : recording.dumps) {
    write_line(out, fmt::format("{}:{}: {}, {} threads{}{}", dump.source, dump.line, dump.format, dump.threads.size(),
                                dump.time ? ", " + dump.time->iso : "", dump.complete == false ? ", cut short" : ""));
    for (const model::Thread& thread : dump.threads) write_thread(out, recording.symbols, thread);
  }
}

}  // namespace dumpdiag::report
