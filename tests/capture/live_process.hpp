#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "input/scratch_folder.hpp"
#include "support/program.hpp"

namespace dumpdiag::test {

using Words = std::vector<std::string>;

/// A program that runs beside the test, and is killed when the test ends in any way.
class LiveProcess {
 public:
  explicit LiveProcess(Words command);
  LiveProcess(const LiveProcess&) = delete;
  LiveProcess& operator=(const LiveProcess&) = delete;
  ~LiveProcess();

  pid_t pid() const { return pid_; }
  std::string id() const { return std::to_string(pid_); }
  /// Its standard output and standard error so far.
  std::string printed() const;
  /// Throws if it does not print `text` in time.
  void await(const std::string& text) const;
  void signal(int number) const;
  /// Waits for it to end.
  Outcome finish();

 private:
  ScratchFolder folder_;
  pid_t pid_ = 0;
  bool has_ended_ = false;
};

/// A live process that has printed "ready".
struct Target : LiveProcess {
  explicit Target(Words command) : LiveProcess(std::move(command)) { await("ready"); }
};

/// Where the programs are once compiled.
std::string programs_folder();
/// The command that runs programs/bank.cc, which is compiled on first use.
Words native_bank(const std::string& fault);
/// The same for programs/Bank.java.
Words java_bank(const Words& options = {}, const std::string& java = "java");
/// And for programs/courier.cc and programs/Teller.java.
Words native_courier(const std::string& call);
Words java_teller(const std::string& trigger);
/// And for programs/market.go, which writes its dumps to `folder`.
Words go_market(const std::string& scenario, const std::string& folder);
/// The command that runs the go tool, with a cache of its own and no network.
Words go_tool();

/// The states of a process's threads, a letter each.
std::string states_of(pid_t pid);
/// The first child of its main thread, or 0.
pid_t child_of(pid_t pid);
/// Whether `condition` comes true, given as long as a loaded machine may need.
bool eventually(const std::function<bool()>& condition);
Words operator+(Words first, const Words& second);

}  // namespace dumpdiag::test
