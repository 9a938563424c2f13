#pragma once

#include <string>
#include <vector>

#include "capture/record.hpp"
#include "capture/tools/tools.hpp"
#include "dumpdiag/capture/capture.hpp"

namespace dumpdiag::capture {

/// One dump, ready to be written.
struct TakenDump {
  std::string text{};  ///< the tool's output, and our record
  std::string tool{};  ///< its path
  std::size_t thread_count = 0;
  bool is_last = false;  ///< the process has ended, or is stopped: more of the same would pass for proof of a hang
};

/// Takes dumps of one process, all with the first tool that works.
class Dumper {
 public:
  /// Throws `CaptureError` if there is no such process, or no tool for it.
  Dumper(const Plan& plan, const Interrupts& interrupts, std::vector<model::Warning>& warnings,
         bool is_overdue = false);

  const Process& process() const { return process_; }
  /// What the user should know before the first dump; empty for a JVM.
  std::string caution() const;
  /// Throws `CaptureError` or `Interrupted`.
  TakenDump take(LockOwners owners);

 private:
  TakenDump take_with(const Tool& tool, LockOwners owners);
  Run run_tool(const Tool& tool, const Process& before, bool with_owners) const;
  bool ends_soon() const;
  Process look_before(const Tool& tool) const;
  void add_virtual_threads(const Tool& tool, TakenDump& shot, Record& record);

  const Plan& plan_;
  const Interrupts& interrupts_;
  std::vector<model::Warning>& warnings_;
  Process process_;
  std::vector<Tool> tools_;
  Overheads overheads_;
  bool is_overdue_;
  bool had_waiters_ = false;         ///< the last dump had threads that wait for a lock whose owner only the heap knows
  bool has_virtual_threads_ = true;  ///< until the JVM says otherwise
};

}  // namespace dumpdiag::capture
