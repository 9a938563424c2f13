#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "dumpdiag/input/bytes.hpp"

namespace dumpdiag::input {

/// A file or an archive's member that was not read, or not to its end.
struct Skipped {
  enum class Reason : std::uint8_t {
    Empty,
    Binary,
    Special,
    NoDumpInside,  ///< of a kind that can hold dumps; `detail` says what it is
    Unreadable,
    Encrypted,
    Document,  ///< from an office program
    Damaged,   ///< what was read before the damage is sound
    Corrupt,   ///< any of what was read may be wrong
  };

  std::string source{};
  Reason reason = Reason::Empty;
  std::string detail{};  ///< the system's or the library's words, if any
};

/// The order in which people number files: "dump-2" comes before "dump-10".
bool natural_less(std::string_view left, std::string_view right);

/// Receives one text, in UTF-8 or a one-byte encoding, with "\n" or "\r\n" ending its lines.
using TextVisitor = std::function<void(const std::string& source, ByteStream& text)>;

/// Visits every text in `paths`: files, folders (in natural name order), archives, or "-" for standard input.
/// Returns what it passed over. Throws `InputError`.
std::vector<Skipped> for_each_text(const std::vector<std::string>& paths, std::uint64_t max_expanded_bytes,
                                   const TextVisitor& visit);

/// The ordinary files of at least `min_bytes` that `for_each_text` would open, in its order.
std::vector<std::string> large_files(const std::vector<std::string>& paths, std::uint64_t min_bytes);

}  // namespace dumpdiag::input
