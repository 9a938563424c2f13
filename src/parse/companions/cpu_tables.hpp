#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::parse {

/// One screen of `top -H`, or one run of `ps -L`.
struct CpuTable {
  struct Row {
    std::optional<double> cpu_ms{};
    std::optional<double> cpu_percent{};
  };

  std::string source{};
  std::optional<double> clock_s{};              ///< since midnight
  std::unordered_map<std::string, Row> rows{};  ///< by native thread id
};

/// Gives threads the figures from the table that was taken with their dump, and warns of tables that fit no dump.
/// A dump's own figures stay.
void join_cpu_tables(const std::vector<CpuTable>& tables, model::Recording& recording);

}  // namespace dumpdiag::parse
