#include "dumpdiag/model/function_name.hpp"

#include <algorithm>

#include "dumpdiag/model/go_name.hpp"

namespace dumpdiag::model {
namespace {

// These run for most frames of every stack, and string_view's find_last_of calls memchr for each character.
bool is_separator(char letter) { return letter == '.' || letter == ':'; }

std::string_view last_part(std::string_view name) {
  std::size_t start = name.size();
  while (start > 0 && !is_separator(name[start - 1])) --start;
  return name.substr(start);
}

std::string_view without_last_part(std::string_view name) {
  name.remove_suffix(last_part(name).size());
  while (!name.empty() && is_separator(name.back())) name.remove_suffix(1);
  return name;
}

// shop::Cart::total::{lambda}::operator()
std::string_view enclosing_function(std::string_view function) {
  return function.substr(0, function.find("::{lambda}"));
}

/// A native function in no scope, or in a namespace, which by custom starts with a small letter.
bool is_free_function(std::string_view function) {
  if (function.find('.') != std::string_view::npos) return false;
  const auto scope = last_part(without_last_part(function));
  return scope.empty() || scope.front() == '(' || (scope.front() >= 'a' && scope.front() <= 'z');
}

/// Takes the first name off `path`.
std::string_view take_part(std::string_view& path) {
  const std::string_view part(path.begin(),
                              std::ranges::find_if(path, [](char letter) { return is_separator(letter); }));
  path.remove_prefix(part.size());
  while (!path.empty() && is_separator(path.front())) path.remove_prefix(1);
  return part;
}

}  // namespace

std::string_view method_of(std::string_view function) {
  const auto go = read_go_name(function);
  return go ? go->method : last_part(function);
}

std::string_view source_method_of(std::string_view function) {
  if (const auto go = read_go_name(function)) return go->source;
  auto method = last_part(enclosing_function(function));
  // Java: lambda$total$0. Scala: $anonfun$total$1. Kotlin: total$lambda$0.
  for (const std::string_view prefix : {"lambda$", "$anonfun$"}) {
    if (method.starts_with(prefix)) method.remove_prefix(prefix.size());
  }
  return method.substr(0, method.find('$', 1));
}

std::string_view class_of(std::string_view function) {
  if (const auto go = read_go_name(function)) return go->scope;
  function = enclosing_function(function);
  if (!is_free_function(function)) return without_last_part(function);
  return function.substr(
      0, function.find_first_of("_ABCDEFGHIJKLMNOPQRSTUVWXYZ", function.size() - last_part(function).size() + 1));
}

std::string_view class_or_prefix_of(std::string_view function) {
  const auto name = class_of(function);
  const bool is_cut_in_word = name.size() < function.size() && !is_separator(function[name.size()]);
  return is_cut_in_word && function.find('_', name.size()) != std::string_view::npos
             ? function.substr(0, function.find('_', name.size()))
             : name;
}

std::string_view outer_class_of(std::string_view function) {
  const auto name = class_of(function);
  return name.substr(0, name.find('$', name.size() - last_part(name).size() + 1));
}

std::string_view package_of(std::string_view function) {
  const auto go = read_go_name(function);
  return go ? go->package : without_last_part(class_of(function));
}

std::string_view short_name(std::string_view function) {
  if (const auto go = read_go_name(function)) return function.substr(go->package.rfind('/') + 1);
  const auto scope = without_last_part(enclosing_function(function));
  return function.substr(scope.size() - last_part(scope).size());
}

std::size_t shared_packages(std::string_view first, std::string_view second) {
  const bool is_native = first.find('.') == std::string_view::npos;
  const bool is_go = read_go_name(first) || read_go_name(second);
  first = package_of(first);
  second = package_of(second);
  // Go's package main has no import path, and is part of whatever it calls.
  if (is_go) return first == "main" || second == "main" ? 1 : shared_import_parts(first, second);
  if (first.empty() && second.empty()) return 1;
  constexpr std::size_t kLongestDomainEnding = 3;
  const std::size_t domain_parts = first.find('.') <= kLongestDomainEnding ? 1 : 0;
  std::size_t shared = 0;
  while (!first.empty() && take_part(first) == take_part(second)) ++shared;
  // A native program's namespaces are its modules, and all belong to it.
  return is_native ? shared + 1 : shared - std::min(shared, domain_parts);
}

bool in_same_library(std::string_view first, std::string_view second) {
  return package_of(first) == package_of(second) || shared_packages(first, second) > 1;
}

bool is_synthetic(std::string_view function) {
  // What Go's compiler puts around the call in a "go" or "defer" statement, which only a crash shows.
  if (const auto last = last_part(function); last.starts_with("gowrap") || last.starts_with("deferwrap")) return true;
  for (auto at = function.find('$'); at != std::string_view::npos; at = function.find('$', at + 1)) {
    const auto before = function.substr(0, at);
    const auto after = function.substr(at + 1);
    if (after.starts_with('$') || before.ends_with(".access") || before.ends_with("LambdaForm") ||
        (before.ends_with('.') && after.starts_with("Proxy"))) {
      return function.find("$$anon") == std::string_view::npos;  // Scala's anonymous classes hold real code.
    }
  }
  return false;
}

}  // namespace dumpdiag::model
