#pragma once

#include <string>
#include <string_view>

namespace dumpdiag::model {

/// A thread's name with "*" for the part that differs within its pool: "pool-3-thread-*" for "pool-3-thread-17".
std::string pool_name(std::string_view thread_name);
/// A name with "*" for every word that has a digit in it: "task * in stage * (TID *)".
std::string name_without_data(std::string_view thread_name);

}  // namespace dumpdiag::model
