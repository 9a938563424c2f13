#include "parse/building/parsed_input.hpp"

#include <algorithm>
#include <iterator>

#include "parse/limits.hpp"

namespace dumpdiag::parse {
namespace {

void renumber(std::vector<model::Thread>& threads, const model::Symbols::NewIds& ids) {
  const auto renumber_lock = [&](model::Lock& lock) { lock = {ids.texts[lock.id], ids.texts[lock.type]}; };
  for (model::Thread& thread : threads) {
    thread.stack = ids.stacks[thread.stack];
    thread.endpoint.name = ids.texts[thread.endpoint.name];
    thread.wait_reason = ids.texts[thread.wait_reason];
    if (thread.created_by) thread.created_by = ids.frames[*thread.created_by];
    for (model::HeldLock& held : thread.holds) renumber_lock(held.lock);
    if (thread.blocker) renumber_lock(thread.blocker->lock);
  }
}

}  // namespace

bool ParsedInput::absorb(ParsedInput& later) {
  if (thread_count + later.thread_count > kMaxThreadsPerRun ||
      recording.dumps.size() + later.recording.dumps.size() > kMaxDumpsPerRun) {
    return false;
  }
  thread_count += later.thread_count;
  const model::Symbols::NewIds ids = recording.symbols.add_all(later.recording.symbols);
  for (Piece& piece : later.pieces) {
    piece.dump += recording.dumps.size();
    for (Ownership& statement : piece.ownerships) {
      model::Lock& lock = statement.blocker.lock;
      lock = {ids.texts[lock.id], ids.texts[lock.type]};
    }
    pieces.push_back(std::move(piece));
  }
  for (model::Dump& dump : later.recording.dumps) {
    renumber(dump.threads, ids);
    renumber(dump.mounted, ids);
    recording.dumps.push_back(std::move(dump));
  }
  std::ranges::move(later.recording.warnings, std::back_inserter(recording.warnings));
  std::ranges::move(later.cpu_tables, std::back_inserter(cpu_tables));
  return true;
}

}  // namespace dumpdiag::parse
