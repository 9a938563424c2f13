#pragma once

#include <set>
#include <string>
#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/model/private_part.hpp"

namespace dumpdiag::redact {

/// A name that is known to be private from one place, and so is to be replaced wherever else it turns up.
struct Secret {
  model::Private kind = model::Private::Tenant;
  std::string value{};  ///< which decides the placeholder; empty if `shown` stands for several
  std::string shown{};  ///< what to look for, if not `value`: a part of it, or what a pool's name leaves of it
  /// A value such as "3" or "default" is private only between these.
  std::string before{};
  std::string after{};

  auto operator<=>(const Secret&) const = default;
};

using CodeNames = std::set<std::string, std::less<>>;

/// What dumps show that their report alone would not. It owns its text, so it outlives them.
struct Secrets {
  std::set<Secret> names{};
  /// Their packages, the words of those, and their functions' short names. "shop.orders.io" is then no host.
  CodeNames code{};
};

/// Many threads may call it at once.
Secrets find_secrets(const model::Recording& recording, const model::NameMarker& marker);

}  // namespace dumpdiag::redact
