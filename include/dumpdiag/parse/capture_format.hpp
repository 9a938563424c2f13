#pragma once

#include <cstdint>
#include <string_view>

// The first line of the record that `capture` puts after each dump; see docs/reference/formats.md.
namespace dumpdiag::parse {

inline constexpr std::string_view kCaptureHeading = "dumpdiag capture format ";
/// New kinds of line need no new version, since readers pass over them.
inline constexpr std::uint64_t kCaptureFormat = 1;

}  // namespace dumpdiag::parse
