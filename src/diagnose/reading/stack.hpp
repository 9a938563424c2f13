#pragma once

#include "dumpdiag/diagnose/reading.hpp"

namespace dumpdiag::diagnose {

/// A stack with what the packs say of each frame, innermost first.
struct Stack {
  const Posture& posture;
  const model::Symbols& symbols;
  std::span<const model::FrameId> frames;
  std::vector<rules::Meaning> meanings;
  rules::Meaning reason;  ///< of its wait reason

  std::string_view function(std::size_t at) const { return symbols.function(frames[at]); }
  bool has(std::size_t at, Hint hint) const { return meanings[at].hints.has(hint); }
};

Outline outline_of(const Stack& stack);

/// Says what the thread waits for or works on, supposing that it is in a job.
void read_operation(const Stack& stack, Reading& reading);

/// Adds the signs of whether it is.
void weigh_job_or_rest(const Stack& stack, Reading& reading);

}  // namespace dumpdiag::diagnose
