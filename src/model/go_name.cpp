#include "dumpdiag/model/go_name.hpp"

#include <algorithm>

namespace dumpdiag::model {
namespace {

constexpr auto kNoPlace = std::string_view::npos;

// func1, gowrap2, deferwrap1, and the plain number of a closure inside a closure
bool starts_with_closure(std::string_view text) {
  for (const std::string_view word : {"func", "gowrap", "deferwrap", ""}) {
    if (text.starts_with(word) && text.size() > word.size() && text[word.size()] >= '0' && text[word.size()] <= '9')
      return true;
  }
  return false;
}

/// The size of a name's first part, with the "[...]" of a generic one.
std::size_t first_part_size(std::string_view text) {
  if (text.starts_with('(')) return std::min(text.find(')'), text.size() - 1) + 1;
  const std::size_t end = std::min(text.find('.'), text.size());
  return end > 0 && text[end - 1] == '[' ? std::min(text.find(']', end), text.size() - 1) + 1 : end;
}

/// Java has a "/" only in the names of hidden classes, which have a "$" too, and its programs may have a package
/// "main".
bool is_surely_go(std::string_view function) {
  constexpr std::string_view kMain = "main.";
  if (function.find('/') != kNoPlace || function.find('(') != kNoPlace) {
    return function.find('$') == kNoPlace && function.find("::") == kNoPlace &&
           (function.find('/') != kNoPlace || function.find(".(*") != kNoPlace);
  }
  if (!function.starts_with(kMain)) return false;
  const std::size_t last_dot = function.rfind('.');
  return last_dot < kMain.size() || function.ends_with(']') || starts_with_closure(function.substr(last_dot + 1));
}

std::string_view take_import_part(std::string_view& path) {
  const std::string_view part = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(part.size() + 1, path.size()));
  return part;
}

}  // namespace

std::optional<GoName> read_go_name(std::string_view function) {
  if (!is_surely_go(function)) return std::nullopt;
  const std::size_t dot = function.find('.', function.substr(0, function.find('(')).rfind('/') + 1);
  if (dot == kNoPlace) return std::nullopt;
  const std::string_view package = function.substr(0, dot);
  GoName name{.package = package, .scope = package, .method = function.substr(dot + 1), .source = {}};
  const std::size_t size = first_part_size(name.method);
  const std::string_view next = name.method.substr(std::min(size + 1, name.method.size()));
  if (!next.empty() && !next.starts_with('(') && !starts_with_closure(next)) {
    name.scope = function.substr(0, dot + 1 + size);
    name.method = next;
  }
  name.source = name.method.substr(0, name.method.find_first_of(".-[", 1));
  return name;
}

std::size_t shared_import_parts(std::string_view first, std::string_view second) {
  std::size_t shared = 0;
  for (bool is_first = true; !first.empty(); is_first = false) {
    const std::string_view part = take_import_part(first);
    if (part != take_import_part(second)) break;
    shared += is_first && part.find('.') != kNoPlace ? 0 : 1;
  }
  return shared;
}

}  // namespace dumpdiag::model
