#pragma once

#include <cstddef>

// Input past one of these is refused with the code "limit". docs/reference/formats.md lists them.
namespace dumpdiag::parse {

/// Virtual threads come by the hundred thousand; this many take about 600 MB.
inline constexpr std::size_t kMaxThreadsPerDump = 2'000'000;
/// Twenty dumps of half a million threads.
inline constexpr std::size_t kMaxThreadsPerRun = 10'000'000;
/// A day of dumps, one every second.
inline constexpr std::size_t kMaxDumpsPerRun = 100'000;
/// A default 1 MB stack overflows at about 20,000 frames.
inline constexpr std::size_t kMaxFramesPerStack = 1'000'000;
/// The JSON formats nest 8 deep.
inline constexpr std::size_t kMaxJsonDepth = 64;

}  // namespace dumpdiag::parse
