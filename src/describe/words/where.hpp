#pragma once

#include "describe/diagnosis.hpp"

// Which frame of a stack to name.
namespace dumpdiag::describe {

/// The innermost frame that says what the thread is doing: its application's if that made the call, and not a helper
/// that only sleeps.
std::optional<std::uint32_t> telling_frame(const Process& process, const Reading& reading);

/// The same for a root, in the stack of its `example`. Threads that compute are somewhere else in each dump, so for
/// them it is the innermost frame that most sightings share.
std::optional<std::uint32_t> telling_frame(const Process& process, const Root& root, Sighting example);

/// The runtime's method that the culprits compute in every time, such as "HashMap.get"; else empty.
std::string_view looping_call(const Process& process, const Root& root, Sighting example);

std::optional<Where> where_of(const Process& process, const Root& root, Sighting example);

StackFrame frame_of(const model::Symbols& symbols, model::FrameId id);

}  // namespace dumpdiag::describe
