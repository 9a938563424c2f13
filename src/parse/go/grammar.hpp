#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "dumpdiag/model/dump.hpp"

// The lines of a traceback, as the runtime's traceback.go prints them. Each comes without its indentation.
namespace dumpdiag::parse::go {

inline constexpr std::string_view kGoroutine = "goroutine ";
inline constexpr std::string_view kCreatedBy = "created by ";
/// What follows the creator's name since Go 1.21.
inline constexpr std::string_view kInGoroutine = " in goroutine ";
/// What follows a place in a crash, and differs from one goroutine to the next.
inline constexpr std::string_view kFramePointer = " fp=0x";

struct Header {
  std::string_view name;  ///< "goroutine 17"
  std::string_view id;
  std::string_view reason;
  std::uint64_t minutes = 0;
  bool is_locked_to_thread = false;
};

std::optional<Header> read_header(std::string_view line);
/// Where a header starts in a line that may have a prefix.
std::size_t find_header(std::string_view line);
model::State state_of(std::string_view reason);

/// The first of a frame's two lines.
struct CallLine {
  std::string_view head;  ///< all that is the same in every goroutine: "main.(*Shop).sell(" or "created by main.main"
  std::string_view arguments;  ///< the rest
  bool is_cut = false;
};

std::optional<CallLine> read_call(std::string_view line);
/// The second line without its stack addresses; empty if `line` is not one.
std::string_view read_place(std::string_view line);
/// Whether a place is that of a function in C, whose first line may be any text.
bool is_foreign_place(std::string_view place);
/// The frame of a `CallLine::head` and a place, which may be empty.
model::FrameId add_frame(std::string_view head, std::string_view place, model::Symbols& symbols);

/// Says of a dump that its threads are goroutines.
void mark_as_go(model::Dump& dump);

}  // namespace dumpdiag::parse::go
