#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "dumpdiag/input/bytes.hpp"

namespace dumpdiag::input {

/// Converts to UTF-8 from the encoding that ICU finds a sample to be in.
class Decoder {
 public:
  explicit Decoder(std::string_view sample);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() = default;

  /// Valid until the next call. Unless `is_last`, a character that `bytes` ends in the middle of comes with the next.
  std::string_view convert(std::string_view bytes, bool is_last);

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_begin_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
  std::string text_;
};

/// All of `source`, which starts with `head`, in UTF-8.
std::unique_ptr<ByteStream> decode(ByteStream& source, std::string_view head);

}  // namespace dumpdiag::input
