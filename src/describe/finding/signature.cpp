#include "describe/finding/signature.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "dumpdiag/model/function_name.hpp"
#include "dumpdiag/rules/signature_scheme.hpp"

namespace dumpdiag::describe {
namespace {

using model::Cause;
using rules::Code;
using Names = std::set<std::string_view>;

/// Enough to see past a shared client class to the call that differs, and few enough that the callers beyond, which
/// vary with the traffic, stay out.
constexpr std::size_t kFrames = 3;
/// A client class can be deeper than that, and is followed this far.
constexpr std::size_t kDeepestClass = 8;
/// Past a driver, a pool and a mapper to the product that uses them.
constexpr std::size_t kLibraries = 5;
/// "org.apache.solr"
constexpr std::size_t kLibraryNameParts = 3;
/// People number a class V2, Db2 or Sha256. A longer number is a generator's.
constexpr std::size_t kLongestWrittenNumber = 3;

/// Anonymous classes are numbered by the compiler, and generated ones by the run: Cart$1, Codec_17_Cart, Script5.
std::string without_generated_numbers(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  std::string kept;
  while (!name.empty()) {
    const std::string_view text = name.substr(0, name.find_first_of(kDigits));
    name.remove_prefix(text.size());
    const std::string_view number = name.substr(0, name.find_first_not_of(kDigits));
    name.remove_prefix(number.size());
    const bool is_generated = number.size() > kLongestWrittenNumber || text.ends_with('$') || text.ends_with('_') ||
                              text.ends_with("Script") || text.ends_with("_closure");
    kept.append(text).append(is_generated ? "" : number);
  }
  return kept;
}

/// A lambda counts as the function that it is written in. As a mere caller it counts as any lambda of its class, since
/// the compiler of JDK 8 calls a nested one lambda$null$0.
std::string normalised(std::string_view function, bool is_caller) {
  const bool is_native = function.find('.') == std::string_view::npos;
  if (is_native) return std::string(function.substr(0, function.find("::{lambda}")));
  const bool is_nameless = is_caller && model::method_of(function).starts_with("lambda$");
  return fmt::format("{}.{}", without_generated_numbers(model::class_of(function)),
                     is_nameless ? "lambda" : model::source_method_of(function));
}

std::string_view library_of(std::string_view function) {
  const std::string_view package = model::package_of(function);
  std::size_t end = 0;
  for (std::size_t part = 0; part < kLibraryNameParts && end != package.npos; ++part) end = package.find('.', end + 1);
  return package.empty() ? model::class_of(function) : package.substr(0, end);
}

/// What the scheme makes of a frame.
struct SignedStack {
  Code code = Code::Runtime;
  std::string innermost{};
  std::string as_caller{};
};
using Readings = std::unordered_map<std::string, SignedStack>;

const SignedStack& reading_of(const StackFrame& frame, Readings& readings) {
  const auto [entry, is_new] = readings.try_emplace(frame.function);
  if (is_new && !model::is_synthetic(frame.function)) {
    // Go's "net.Dial" must not be taken for Java's package "net", nor the other way round.
    const bool is_go =
        frame.file.ends_with(".go") || (frame.file.ends_with(".s") && frame.function.starts_with("runtime"));
    entry->second = {rules::code_for_signature(is_go ? "go:" + frame.function : frame.function),
                     normalised(frame.function, false), normalised(frame.function, true)};
  }
  return entry->second;
}

/// The functions of a stack that can go into a signature: normalised, each once, innermost first.
struct Functions {
  std::vector<std::string_view> application{};
  std::vector<std::string_view> libraries{};  ///< those inside the innermost of the application's
  std::size_t thread_count = 0;

  const std::vector<std::string_view>& own() const { return application.empty() ? libraries : application; }
};

std::vector<Functions> functions_of(const std::vector<Culprits>& culprits, Readings& readings) {
  /// More than any rule here looks at, so that a deep stack costs no more than a usual one.
  constexpr std::size_t kMostLibraryFunctions = 128;
  std::vector<Functions> all;
  for (const Culprits& group : culprits) {
    Functions found{.thread_count = group.threads.size()};
    for (const SharedFrame& frame : group.stack) {
      if (found.application.size() == kDeepestClass) break;
      const SignedStack& reading = reading_of(*frame, readings);
      const bool is_inner_library =
          reading.code == Code::Library && found.application.empty() && found.libraries.size() < kMostLibraryFunctions;
      if (reading.code != Code::Application && !is_inner_library) continue;
      auto& names = is_inner_library ? found.libraries : found.application;
      const std::string_view name = names.empty() ? reading.innermost : reading.as_caller;
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    if (!found.own().empty()) all.push_back(std::move(found));
  }
  return all;
}

/// The call that a thread is in, where the product itself counts as a library. Its innermost functions may then be a
/// driver's, which are alike for every query and change with the moment.
Names library_call_of(const std::vector<std::string_view>& functions) {
  Names names;
  Names libraries;
  for (const std::string_view function : functions) {
    if (names.size() < kFrames) names.emplace(model::outer_class_of(function));
  }
  for (const std::string_view function : functions) {
    if (libraries.size() < kLibraries && libraries.insert(library_of(function)).second) names.insert(function);
  }
  return names;
}

/// The call that a thread is in.
Names call_of(const Functions& stack) {
  if (stack.application.empty()) return library_call_of(stack.libraries);
  Names names;
  bool has_left_class = false;
  for (const std::string_view function : stack.application) {
    if (names.size() >= kFrames && has_left_class) break;
    names.insert(function);
    has_left_class =
        has_left_class || model::outer_class_of(function) != model::outer_class_of(stack.application.front());
  }
  return names;
}

/// A computing thread is caught in another method in each dump.
Names computation_of(const Functions& stack) { return {model::outer_class_of(stack.own().front())}; }

/// Whoever needs a library's pool next waits for it, so a waiter says only which pool it is and roughly whose.
Names exhausted_pool_of(const Functions& stack) {
  if (stack.application.empty() || stack.libraries.empty()) return call_of(stack);
  return {library_of(stack.libraries.front()), model::package_of(stack.application.front())};
}

/// What `describe` says of the most threads, however they are spread over lines and library frames.
Names commonest(const std::vector<Functions>& stacks, Names (*describe)(const Functions&)) {
  std::map<Names, std::size_t> threads;
  std::vector<decltype(threads)::const_iterator> in_order;
  for (const Functions& stack : stacks) {
    const auto [entry, is_new] = threads.try_emplace(describe(stack), 0);
    entry->second += stack.thread_count;
    if (is_new) in_order.emplace_back(entry);
  }
  return std::ranges::max(in_order, {}, [](const auto& entry) { return entry->second; })->first;
}

/// The function at `depth` in each stack.
Names each_at(const std::vector<Functions>& stacks, std::size_t depth) {
  Names names;
  for (const Functions& stack : stacks) {
    if (depth < stack.own().size()) names.insert(stack.own()[depth]);
  }
  return names;
}

/// They point into `readings`.
Names names_of(Cause cause, const std::vector<Culprits>& culprits, Readings& readings) {
  if (cause == Cause::Gc) return {};
  const std::vector<Functions> stacks = functions_of(culprits, readings);
  if (stacks.empty()) return {};
  if (cause == Cause::Cpu) return commonest(stacks, computation_of);
  if (cause == Cause::Leak) return commonest(stacks, exhausted_pool_of);
  if (cause != Cause::LockCycle && cause != Cause::MissingConsumer) return commonest(stacks, call_of);
  // Which member of a cycle, or which of the starved callers, is the most numerous is a matter of chance.
  Names names = each_at(stacks, 0);
  // Where all wait in one function, that may be the program's way to take any lock.
  if (cause == Cause::LockCycle && names.size() == 1) names.merge(each_at(stacks, 1));
  return names;
}

/// FNV-1a, since a standard library's hash may change.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

}  // namespace

std::string signature_of(Cause cause, const std::vector<Culprits>& culprits) {
  std::string text(model::word(cause));
  // The findings of one process share most of their functions.
  constexpr std::size_t kMostRemembered = 10'000;
  thread_local Readings readings;
  if (readings.size() > kMostRemembered) readings.clear();
  for (const auto name : names_of(cause, culprits, readings)) text.append("\n").append(name);
  return fmt::format("1-{:016x}", hash_of(text));
}

}  // namespace dumpdiag::describe
