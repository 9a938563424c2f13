#include "capture/live_process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "capture/target/process.hpp"

namespace dumpdiag::test {
namespace {

namespace fs = std::filesystem;

std::string compile(const Words& command) {
  const Outcome outcome = run(command);
  if (outcome.exit_code != 0) throw std::runtime_error(command.front() + " failed: " + outcome.err);
  // Some tests run the programs as another user.
  run({"chmod", "-R", "a+rX", programs_folder()});
  return programs_folder();
}

}  // namespace

LiveProcess::LiveProcess(Words command) {
  const std::string out = folder_.write("out", "");
  const std::string err = folder_.write("err", "");
  std::vector<char*> argv;
  for (auto& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A shell has its background jobs ignore the first two, and nohup the last.
  for (const int number : {SIGINT, SIGQUIT, SIGHUP}) std::signal(number, SIG_DFL);
  if (const int file = open(out.c_str(), O_WRONLY); file >= 0) dup2(file, STDOUT_FILENO);
  if (const int file = open(err.c_str(), O_WRONLY); file >= 0) dup2(file, STDERR_FILENO);
  execvp(argv.front(), argv.data());
  _exit(EXIT_FAILURE);
}

LiveProcess::~LiveProcess() {
  if (has_ended_) return;
  signal(SIGKILL);
  // A JVM that is killed leaves its socket behind.
  unlink(("/tmp/.java_pid" + id()).c_str());
  waitpid(pid_, nullptr, 0);
}

std::string LiveProcess::printed() const {
  return contents_of(folder_.path() + "/out") + contents_of(folder_.path() + "/err");
}

void LiveProcess::await(const std::string& text) const {
  if (eventually([&] { return printed().find(text) != std::string::npos; })) return;
  throw std::runtime_error("no \"" + text + "\" in: " + printed());
}

void LiveProcess::signal(int number) const { kill(pid_, number); }

Outcome LiveProcess::finish() {
  int status = 0;
  waitpid(pid_, &status, 0);
  has_ended_ = true;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contents_of(folder_.path() + "/out"),
          contents_of(folder_.path() + "/err")};
}

std::string programs_folder() {
  static const ScratchFolder folder;
  return folder.path();
}

Words native_bank(const std::string& fault) {
  static const std::string built = compile({"g++", "-std=c++20", "-g", "-pthread", "-o", programs_folder() + "/bank",
                                            source_path("tests/capture/programs/bank.cc")});
  return {built + "/bank", fault};
}

Words native_courier(const std::string& call) {
  static const std::string built = compile({"g++", "-std=c++20", "-g", "-o", programs_folder() + "/courier",
                                            source_path("tests/capture/programs/courier.cc")});
  return {built + "/courier", call};
}

Words go_tool() {
  return {"env", "GOCACHE=" + programs_folder() + "/go-cache", "GOPROXY=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
          "go"};
}

Words go_market(const std::string& scenario, const std::string& folder) {
  static const std::string built = compile(go_tool() + Words{"build", "-trimpath", "-o", programs_folder() + "/market",
                                                             source_path("tests/capture/programs/market.go")});
  return {built + "/market", scenario, folder};
}

Words java_teller(const std::string& trigger) {
  Words command = java_bank();
  command.back() = "Teller";
  return command + Words{trigger};
}

Words java_bank(const Words& options, const std::string& java) {
  static const std::string built =
      compile({"javac", "-J-XX:TieredStopAtLevel=1", "--release", "11", "-d", programs_folder(),
               source_path("tests/capture/programs/Bank.java"), source_path("tests/capture/programs/Teller.java")});
  return Words{java, "-Xmx32m", "-XX:+UseSerialGC", "-cp", built} + options + Words{"Bank"};
}

std::string states_of(pid_t pid) {
  std::string states;
  for (const auto& task : fs::directory_iterator("/proc/" + std::to_string(pid) + "/task")) {
    const std::string stat = contents_of(task.path() / "stat");
    states += stat.at(stat.rfind(')') + 2);
  }
  return states;
}

pid_t child_of(pid_t pid) {
  const auto children = capture::children_of({.pid = pid});
  return children.empty() ? 0 : children.front();
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace dumpdiag::test
