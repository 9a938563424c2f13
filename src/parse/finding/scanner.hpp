#pragma once

#include <string>

#include "dumpdiag/input/bytes.hpp"
#include "parse/building/parsed_input.hpp"
#include "parse/format.hpp"

namespace dumpdiag::parse {

/// How much of a dump a text turned out to hold.
enum class Yield : std::uint8_t { Nothing, BannerOnly, CpuTables, Dumps };

/// Finds the dumps in one text, whatever surrounds them, and hands each to its format's parser.
Yield scan_text(const std::string& source, input::ByteStream& text, ParsedInput& parsed,
                std::span<const Format> known = formats());

}  // namespace dumpdiag::parse
