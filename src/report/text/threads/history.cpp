#include <fmt/format.h>

#include <array>
#include <map>

#include "dumpdiag/model/state_words.hpp"
#include "report/text/threads/sheet.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report {
namespace {

using describe::Appearance;
using describe::FollowedThread;

std::string_view movement_text(describe::Movement movement) {
  if (movement == describe::Movement::Moving) return "It makes progress: its stack changes, or it uses CPU.";
  if (movement == describe::Movement::Still) return "It stands still: the same stack, and no CPU.";
  return "Its stack is always the same. These dumps cannot tell whether it left it in between.";
}

/// For a thread that is seen once, the sample or the lifetime's total is all that is known.
std::string cpu_text(const Appearance& seen) {
  const std::string share = seen.cpu_percent ? fmt::format("{:.0f}%", *seen.cpu_percent) : "";
  if (seen.cpu_used_ms) return "CPU +" + duration_text(*seen.cpu_used_ms) + (share.empty() ? "" : ", " + share);
  if (seen.cpu_percent) return "CPU " + share;
  return seen.cpu_ms ? "CPU " + duration_text(*seen.cpu_ms) + " so far" : "";
}

void write_locks_of(const Sheet& sheet, const FollowedThread& thread, const Appearance& seen) {
  for (const auto id : seen.locks) {
    const describe::ListedLock& lock = sheet.process.locks[id];
    const bool holds = lock.holder && &sheet.process.threads[lock.holder->thread] == &thread;
    const std::string name = lock.id.empty() ? "a lock" : lock.id;
    sheet.page.add(kIndent)
        .wrap(fmt::format("{} {}{}{}",
                          !holds                ? "wants"
                          : lock.holder->proven ? "holds"
                                                : "seems to hold",
                          name, lock.type.empty() ? "" : fmt::format(" ({})", lock.type),
                          holds && !lock.waiters.empty() ? ", with " + counted(lock.waiters.size(), "waiter") : ""))
        .end();
  }
  if (!seen.awaited_by.empty()) sheet.page.add(kIndent).wrap("awaited by " + names_of(sheet, seen.awaited_by)).end();
}

void write_appearance(const Sheet& sheet, const FollowedThread& thread, const Appearance& seen) {
  const describe::StackGroup& group = sheet.process.groups[seen.group];
  const std::string& source = sheet.process.dumps[seen.dump].place.source;
  sheet.page.end();
  sheet.page.add(fmt::format("Dump {}", seen.dump + 1), Style::Bold);
  if (!sheet.process.seconds.empty() && seen.dump > 0)
    sheet.page.add(fmt::format("  at {:.0f} s", sheet.process.seconds[seen.dump]));
  if (seen.state != model::State::Unknown) sheet.page.add("  state ").add(model::word(seen.state));
  if (const std::string cpu = cpu_text(seen); !cpu.empty()) sheet.page.add("  ").add(cpu);
  sheet.page.end_with(fmt::format("{}:{}", source.substr(source.find_last_of("/!") + 1), seen.line));

  sheet.page.add(fmt::format("{}#{}  ", kIndent, seen.group + 1), Style::Dim);
  write_activity(sheet, group, seen.part);
  if (!seen.name.empty()) sheet.page.add(kIndent).wrap(fmt::format("now named \"{}\"", seen.name)).end();
  if (const auto& releaser = seen.waits_on) {
    sheet.page.add(kIndent)
        .wrap(fmt::format("waits for \"{}\" ({})", sheet.process.threads[releaser->thread].name,
                          releaser->proven ? "proven" : "inferred"))
        .end();
  }
  write_locks_of(sheet, thread, seen);
}

}  // namespace

void write_history(const Sheet& sheet, const FollowedThread& thread) {
  sheet.page.wrap(fmt::format("\"{}\"", thread.name), Style::Bold).end();
  std::vector<std::string> facts{
      fmt::format("In {} of {}", thread.appearances.size(), counted(sheet.process.dumps.size(), "dump"))};
  if (const std::string& stage = sheet.process.stages[thread.stage]; stage != thread.name)
    facts.push_back("stage " + stage);
  if (!thread.id.empty()) facts.push_back("id " + thread.id);
  if (!thread.native_id.empty() && thread.native_id != thread.id) facts.push_back("native id " + thread.native_id);
  if (thread.cpu_used_ms) facts.push_back(duration_text(*thread.cpu_used_ms) + " of CPU used");
  sheet.page.wrap(joined(facts, ", ") + ".").end();
  if (thread.movement) sheet.page.wrap(movement_text(*thread.movement)).end();

  std::map<std::uint32_t, const Appearance*> first_in_group;
  for (const Appearance& seen : thread.appearances) {
    write_appearance(sheet, thread, seen);
    const describe::StackGroup& group = sheet.process.groups[seen.group];
    std::vector<StackLock> locks = stack_locks(sheet.process, std::array{StackSample{.seen = &seen}});
    // Those are among what it holds, above.
    std::erase_if(locks, [](const StackLock& lock) { return !lock.frame; });
    if (const auto [first, is_new] = first_in_group.try_emplace(seen.group, &seen); is_new) {
      write_stack(sheet, group, locks);
    } else if (!group.stack.empty()) {
      const bool has_other_locks = !locks.empty() && first->second->lock_lines != seen.lock_lines;
      sheet.page
          .add(fmt::format("{}  the same stack as in dump {}{}", kIndent, first->second->dump + 1,
                           has_other_locks ? ", with these lock lines:" : ""),
               Style::Dim)
          .end();
      if (!has_other_locks) continue;
      for (const StackLock& lock : locks) write_lock_line(sheet, lock);
    }
  }
}

}  // namespace dumpdiag::report
