#include "capture/dumper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "capture/target/throttling.hpp"
#include "capture/target/upgrades.hpp"
#include "capture/tools/refusals.hpp"
#include "capture/tools/release.hpp"
#include "capture/tools/virtual_threads.hpp"
#include "dumpdiag/parse/read.hpp"

namespace dumpdiag::capture {
namespace {

/// The exit status says little: gdb gives 0 for a refused attach, and eu-stack 1 for one short stack.
std::optional<model::Recording> dump_in(const Run& result) {
  if (result.ending.kind != Ending::Kind::Exited) return std::nullopt;
  try {
    return parse::read_paths({result.output.path()});
  } catch (const parse::ReadError& error) {
    if (error.code() == "no-dump") return std::nullopt;
    throw CaptureError("limit", error.what());
  }
}

/// Whether a thread is in line for a java.util.concurrent lock. Conditions, latches and semaphores have no owner.
bool has_lock_waiters(const model::Recording& taken) {
  const model::Symbols& symbols = taken.symbols;
  return std::ranges::any_of(taken.dumps.front().threads, [&](const model::Thread& thread) {
    if (!thread.blocker || thread.blocker->kind != model::Blocker::Kind::Park) return false;
    const std::string_view type = symbols.text(thread.blocker->lock.type);
    const auto acquires = [&](model::FrameId frame) {
      const std::string_view function = symbols.function(frame);
      return function.find("Synchronizer.acquire") != std::string_view::npos ||
             function.find("Synchronizer.tryAcquire") != std::string_view::npos;
    };
    return !type.ends_with("ConditionObject") && !type.starts_with("java.util.concurrent.Semaphore") &&
           !type.starts_with("java.util.concurrent.CountDownLatch") &&
           std::ranges::any_of(symbols.stack(thread.stack), acquires);
  });
}

/// A shell between a process and the program that it runs is of no interest by itself.
std::vector<pid_t> children_through_shells(const Process& process) {
  constexpr std::size_t kMostChildren = 100;
  std::vector<pid_t> children = children_of(process);
  for (std::size_t next = 0; next < children.size() && children.size() < kMostChildren; ++next) {
    const Process child{.pid = children[next], .tasks = {{.id = children[next]}}};
    if (only_awaits_child(child)) std::ranges::copy(children_of(child), std::back_inserter(children));
  }
  return children;
}

/// A thread may move on between our look and the dump. Its descriptor may change in a pool of connections to one peer.
void keep_lasting(IoByThread& before, const IoByThread& after) {
  std::erase_if(before, [&](const auto& entry) {
    const auto later = after.find(entry.first);
    return later == after.end() || later->second.operation != entry.second.operation ||
           later->second.name != entry.second.name;
  });
}

/// eu-stack has no end marker, but we know which threads there were.
bool has_every_thread(const model::Dump& dump, const Process& before, const Process& after) {
  std::unordered_set<std::string_view> listed;
  for (const model::Thread& thread : dump.threads) listed.insert(thread.native_id);
  return std::ranges::all_of(before.tasks, [&](const Task& task) {
    return listed.contains(std::to_string(task.id)) || !std::ranges::binary_search(after.tasks, task.id, {}, &Task::id);
  });
}

/// A whole dump of a process's last moments is worth keeping. That the process has ended shows before the next.
Process look_after(const Process& before, const Tool& tool, bool has_whole_dump) {
  try {
    return tool.is_debugger() ? look_when_settled(before) : look_again(before);
  } catch (const CaptureError&) {
    if (!has_whole_dump) throw;
    return before;
  }
}

/// A service's pid file often names the script that started the JVM.
void warn_of_jvm_child(const Process& process, std::vector<model::Warning>& warnings) {
  for (const pid_t pid : children_of(process)) {
    try {
      if (!find_jvm(find_process(pid))) continue;
    } catch (const CaptureError&) {
      continue;
    }
    warnings.push_back({"jvm-child", fmt::format("{0} is not a JVM, but its child {1} is. If you meant that one, run "
                                                 "dumpdiag capture {1}",
                                                 process.title(), pid)});
    return;
  }
}

}  // namespace

Dumper::Dumper(const Plan& plan, const Interrupts& interrupts, std::vector<model::Warning>& warnings, bool is_overdue)
    : plan_(plan),
      interrupts_(interrupts),
      warnings_(warnings),
      process_(find_process(plan.pid)),
      is_overdue_(is_overdue) {
  const auto jvm = find_jvm(process_);
  // Installing a tool would be of no use to somebody who may not attach.
  if (jvm && !Tool{plan.tool}.is_debugger()) check_attachable(process_, *jvm, Tool{plan.tool}.is_jdk_tool());
  tools_ = find_tools(process_, jvm, plan);
  if (!jvm && !is_overdue) warn_of_jvm_child(process_, warnings);
  if (has_own_files(process_) && tools_.front().name == "eu-stack") {
    warnings.push_back(
        {"container", fmt::format("eu-stack may miss or misname the functions of {}, which gdb would not{}",
                                  process_.title(), container_advice(process_))});
  }
}

std::string Dumper::caution() const {
  if (!tools_.front().is_debugger()) return {};
  const std::string_view call = find_interruptible_call(process_);
  return fmt::format(
      "warning: {} stops the process for each dump. That makes epoll_wait, semop and timed socket calls "
      "fail with EINTR, and a program that does not retry them may end{}",
      tools_.front().name, call.empty() ? "" : fmt::format(". This one is in {} now", call));
}

TakenDump Dumper::take(LockOwners owners) {
  std::optional<CaptureError> first_failure;
  for (Tool tool : tools_) {
    try {
      TakenDump shot = take_with(tool, owners);
      if (first_failure) {
        warnings_.push_back({kToolFailed, fmt::format("{}. {} was used instead", first_failure->what(), tool.path)});
      }
      // Tools name frames differently, so in a mixed series every thread would seem to move.
      tools_ = {std::move(tool)};
      return shot;
    } catch (const CaptureError& failure) {
      if (std::string_view(failure.code()) != kToolFailed) throw;
      if (!first_failure) first_failure = failure;
    }
  }
  throw CaptureError(*first_failure);
}

/// Before every run of a tool, since a process can end, stop or become another program at any time.
Process Dumper::look_before(const Tool& tool) const {
  Process now = look_again(process_);
  if (tool.is_debugger()) {
    if (now.tracer() != 0) throw already_traced(now);
    return now;
  }
  const auto jvm = find_jvm(now);
  // One that is ending has no map any more, and that is the better message.
  if (!jvm) throw not_a_jvm(look_again(now));
  check_attachable(now, *jvm, tool.is_jdk_tool());
  return now;
}

Run Dumper::run_tool(const Tool& tool, const Process& before, bool with_owners) const {
  return run(dump_command(tool, before, with_owners), plan_.timeout, interrupts_, [&](const Ending& ending) {
    if (tool.is_debugger()) release(before, ending);
  });
}

/// A program that gives up on EINTR takes a moment to log that and exit.
bool Dumper::ends_soon() const {
  constexpr std::chrono::milliseconds kMoment(100);
  interrupts_.sleep(kMoment);
  try {
    look_again(process_);
    return false;
  } catch (const CaptureError&) {
    return true;
  }
}

TakenDump Dumper::take_with(const Tool& tool, LockOwners owners) {
  const Process before = look_before(tool);
  Record record{.process = before,
                .overheads = overheads_,
                .time = std::chrono::system_clock::now(),
                .tool = tool.name,
                .io = find_io(before),
                .children = children_through_shells(before),
                .throttling = find_throttling(before),
                .is_overdue = is_overdue_};
  const bool with_owners = owners == LockOwners::Always || (owners == LockOwners::IfAwaited && had_waiters_);
  Run result = run_tool(tool, before, with_owners);
  auto taken = dump_in(result);
  had_waiters_ = taken && has_lock_waiters(*taken);
  if (had_waiters_ && !with_owners && owners == LockOwners::IfAwaited) {
    result = run_tool(tool, look_before(tool), true);
    taken = dump_in(result);
  }
  TakenDump shot{.text = read_file(result.output.path()), .tool = tool.path};
  // A debugger's dump has no end marker, and may be of a process that it has brought down.
  const Process after =
      look_after(before, tool, taken && (tool.is_debugger() || taken->dumps.front().complete == true));
  if (!taken) throw explain_failure(after, tool, result.ending, shot.text);

  const model::Dump& dump = taken->dumps.front();
  shot.thread_count = dump.threads.size();
  record.is_whole = tool.is_debugger() && dump.complete != false && has_every_thread(dump, before, after);
  record.has_ended = tool.is_debugger() && ends_soon();
  keep_lasting(record.io, find_io(after));
  if (tool.name == "gdb") record.replaced_libraries = find_upgrades(before).libraries;
  if (!tool.is_debugger() && tool.name != "jstack" && has_virtual_threads_) add_virtual_threads(tool, shot, record);
  shot.text += to_text(record);
  shot.is_last = before.is_stopped() || record.has_ended;
  if (tool.is_debugger()) add_overheads(overheads_, before, after);
  return shot;
}

void Dumper::add_virtual_threads(const Tool& tool, TakenDump& shot, Record& record) {
  has_virtual_threads_ = false;
  try {
    const auto taken = dump_virtual_threads(look_before(tool), tool, plan_.timeout, interrupts_);
    if (!taken) return;
    has_virtual_threads_ = record.has_virtual_threads = true;
    shot.text += '\n' + taken->json;
    shot.thread_count += taken->count;
  } catch (const CaptureError& failure) {
    warnings_.push_back({"no-virtual-threads", fmt::format("any virtual threads are left out: {}", failure.what())});
  }
}

}  // namespace dumpdiag::capture
