#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dumpdiag/model/dump.hpp"
#include "dumpdiag/rules/pack.hpp"

// The examples that a pack declares. docs/reference/rule-packs.md describes their form.
namespace dumpdiag::rules {

/// Threads of an example that are alike.
struct ExampleThreads {
  std::string name{};  ///< a "#" stands for a number, which goes on counting through a dump
  std::uint32_t count = 1;
  std::vector<std::string> stack{};  ///< innermost first
  model::State state = model::State::Unknown;
  std::vector<std::uint32_t> in_dumps{};  ///< counted from 1; empty for all
  std::optional<double> cpu_ms{};         ///< gained from one dump to the next
  std::vector<std::string> holds{};
  std::string waits_for{};  ///< a lock's name
};

/// What is empty is not checked.
struct Expectation {
  std::string activity{};  ///< of a lone stack: "idle", "waiting space", "working database"
  std::string status{};
  std::optional<model::Cause> cause{};
  std::string stage{};
  const Diagnosis* diagnosis = nullptr;
  std::vector<std::string> mentions{};
};

/// One stack, made-up dumps, or real ones, and what should be made of them.
struct Example {
  std::string title{};
  bool is_lone_stack = false;
  std::vector<ExampleThreads> threads{};
  std::vector<std::string> files{};  ///< as paths that can be opened from here
  std::uint32_t dumps = 0;
  std::uint32_t seconds_apart = 0;
  bool is_native = false;
  Expectation expect{};
};

std::vector<Example> examples_of(const Pack& pack);

}  // namespace dumpdiag::rules
