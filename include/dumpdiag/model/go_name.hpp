#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace dumpdiag::model {

/// The parts of "example.com/shop/cart.(*Line).Total.func1".
struct GoName {
  std::string_view package;  ///< "example.com/shop/cart"
  std::string_view scope;    ///< "example.com/shop/cart.(*Line)"; the package for a function without a receiver
  std::string_view method;   ///< "Total.func1"
  std::string_view source;   ///< "Total"
};

/// Nothing for another language's name, nor for one such as "time.Sleep", which reads the same way as Java's.
std::optional<GoName> read_go_name(std::string_view function);

/// How many leading parts two import paths share, not counting a host.
std::size_t shared_import_parts(std::string_view first, std::string_view second);

}  // namespace dumpdiag::model
