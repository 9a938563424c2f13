#include "parse/building/parsed_input.hpp"

#include <algorithm>
#include <iterator>

#include "parse/limits.hpp"

namespace dumpdiag::parse {
namespace {

/// The new id of each of `old`'s frames, all of which `symbols` has by now.
std::vector<model::FrameId> new_frame_ids(const model::Symbols& old, const model::Symbols::NewIds& ids,
                                          model::Symbols& symbols) {
  std::vector<model::FrameId> frames(old.frame_count());
  for (model::FrameId id = 0; id < frames.size(); ++id) {
    model::Frame frame = old.frame(id);
    for (model::TextId* text : {&frame.function, &frame.file, &frame.module}) *text = ids.texts[*text];
    frames[id] = symbols.add_frame(frame);
  }
  return frames;
}

void renumber(std::vector<model::Thread>& threads, const model::Symbols::NewIds& ids,
              const std::vector<model::FrameId>& frames) {
  const auto renumber_lock = [&](model::Lock& lock) { lock = {ids.texts[lock.id], ids.texts[lock.type]}; };
  for (model::Thread& thread : threads) {
    thread.stack = ids.stacks[thread.stack];
    thread.endpoint.name = ids.texts[thread.endpoint.name];
    thread.wait_reason = ids.texts[thread.wait_reason];
    if (thread.created_by) thread.created_by = frames[*thread.created_by];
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
  const std::vector<model::FrameId> frame_ids = new_frame_ids(later.recording.symbols, ids, recording.symbols);
  for (Piece& piece : later.pieces) {
    piece.dump += recording.dumps.size();
    for (Ownership& statement : piece.ownerships) {
      model::Lock& lock = statement.blocker.lock;
      lock = {ids.texts[lock.id], ids.texts[lock.type]};
    }
    pieces.push_back(std::move(piece));
  }
  for (model::Dump& dump : later.recording.dumps) {
    renumber(dump.threads, ids, frame_ids);
    renumber(dump.mounted, ids, frame_ids);
    recording.dumps.push_back(std::move(dump));
  }
  std::ranges::move(later.recording.warnings, std::back_inserter(recording.warnings));
  std::ranges::move(later.cpu_tables, std::back_inserter(cpu_tables));
  return true;
}

}  // namespace dumpdiag::parse
