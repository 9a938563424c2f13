#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "dumpdiag/model/vocabulary.hpp"

namespace dumpdiag::model {

/// What `--redact` replaces. The word is that of the placeholder.
enum class Private : std::uint8_t { Tenant, User, Host, Url, Address, Mail, Path, Secret };

/// Bytes of some text.
struct PrivatePart {
  Private kind = Private::Tenant;
  std::size_t start = 0;
  std::size_t size = 0;

  std::size_t end() const { return start + size; }
  std::string_view of(std::string_view text) const { return text.substr(start, size); }
};

/// Says which parts of a thread's name are private, by what it knows of products.
using NameMarker = std::function<std::vector<PrivatePart>(std::string_view)>;

template <>
struct Vocabulary<Private> {
  static constexpr auto kWords = words("tenant", "user", "host", "url", "address", "mail", "path", "secret");
};

}  // namespace dumpdiag::model
