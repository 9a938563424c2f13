#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "capture/target/system_calls.hpp"
#include "dumpdiag/model/dump.hpp"

namespace dumpdiag::capture {

/// The CPU time that each thread has spent on being stopped and resumed by our debugger, by thread id. Left in, it
/// would make a stuck thread look alive.
using Overheads = std::unordered_map<pid_t, double>;
void add_overheads(Overheads& overheads, const Process& before, const Process& after);

/// What is known of a dump that its tool does not print.
struct Record {
  const Process& process;  ///< just before the dump
  const Overheads& overheads;
  std::chrono::system_clock::time_point time{};
  std::string_view tool{};
  bool is_whole = false;                          ///< it has every thread that lived throughout
  bool has_virtual_threads = false;               ///< the JVM's JSON dump follows the ordinary one
  std::vector<std::string> replaced_libraries{};  ///< that the tool has read in place of those in use
  IoByThread io{};                                ///< that lasted from before the dump until after it
  std::vector<pid_t> children{};
  std::optional<model::Throttling> throttling{};
  bool is_overdue = false;  ///< it is part of a command that has run out of time
  bool has_ended = false;   ///< just after the dump
};

/// The lines that follow the tool's output in a file. parse/companions/capture_record.cpp reads them.
std::string to_text(const Record& record);

/// `time` in UTC, in the form of `strftime`'s `format`.
std::string in_utc(std::chrono::system_clock::time_point time, const char* format);

}  // namespace dumpdiag::capture
