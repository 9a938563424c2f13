#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "triage/desk.hpp"

// How triage behaves while it runs: on pipes, on a terminal, and under signals.
using namespace dumpdiag::test;

namespace {

/// Only so that a failure ends. Nothing that passes waits for it.
constexpr int kPatienceMs = 120'000;

/// A command in a desk's folder, whose standard input stays open and whose output goes to a small pipe or a terminal.
class Running {
 public:
  enum class Output : std::uint8_t { Pipe, Terminal };

  Running(const Desk& desk, const std::string& options, Output output = Output::Pipe) {
    std::array<int, 2> in{};
    REQUIRE(pipe2(in.data(), O_CLOEXEC) == 0);
    const std::array<int, 2> out = output == Output::Pipe ? small_pipe() : terminal();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, out[1], STDOUT_FILENO);
    // These tests may themselves run in the background, with SIGINT ignored.
    Words words{"env",
                "--default-signal",
                "TERM=xterm",
                "NO_COLOR=1",
                "bash",
                "-c",
                R"(cd "$0" && exec "$1" triage )" + options,
                desk.path(),
                dumpdiag_path()};
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    REQUIRE(posix_spawnp(&pid_, argv.front(), &files, nullptr, argv.data(), environ) == 0);
    posix_spawn_file_actions_destroy(&files);
    close(in[0]);
    close(out[1]);
    input_ = in[1];
    output_ = out[0];
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    if (pid_ != 0 && kill(pid_, SIGKILL) == 0) waitpid(pid_, nullptr, 0);
    close_input();
    close_output();
  }

  void await_output() const {
    pollfd wanted{.fd = output_, .events = POLLIN, .revents = 0};
    REQUIRE(poll(&wanted, 1, kPatienceMs) == 1);
  }

  /// Reads until it has seen `end`, or else to the end.
  std::string read_until(const std::string& end = "") const {
    std::string text;
    while (end.empty() || text.find(end) == std::string::npos) {
      await_output();
      std::array<char, 4096> buffer{};
      const ssize_t count = read(output_, buffer.data(), buffer.size());
      if (count <= 0) break;
      text.append(buffer.data(), count);
    }
    return text;
  }

  void close_input() { close(std::exchange(input_, -1)); }
  void close_output() { close(std::exchange(output_, -1)); }
  void send(int signal) const { kill(pid_, signal); }

  /// The signal that ended it, or 0.
  int ending_signal() {
    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

 private:
  static std::array<int, 2> small_pipe() {
    std::array<int, 2> ends{};
    REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
    REQUIRE(fcntl(ends[1], F_SETPIPE_SZ, 1) > 0);
    return ends;
  }

  static std::array<int, 2> terminal() {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE((master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0));
    const winsize size{.ws_row = 24, .ws_col = 100, .ws_xpixel = 0, .ws_ypixel = 0};
    ioctl(master, TIOCSWINSZ, &size);
    return {master, open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC)};
  }

  pid_t pid_ = 0;
  int input_ = -1;
  int output_ = -1;
};

/// Enough to overfill a pipe of one page in any format, with lines of JSON that are longer than that.
void add_many(const Desk& desk) {
  for (int i = 0; i < 200; ++i) desk.add(std::to_string(i), "wso2-dead-dispatcher");
}

}  // namespace

TEST_CASE("a line of JSONL comes before later tickets are finished", "[triage]") {
  const Desk desk;
  desk.add_usual();
  Running running(desk, "--format jsonl tickets/102 - tickets/103 2>/dev/null");
  const auto first = json_lines(running.read_until("\n"));
  REQUIRE(first.size() == 1);
  CHECK(first[0]["ticket"] == "tickets/102");
  running.close_input();
  CHECK(json_lines(running.read_until()).size() == 2);
}

TEST_CASE("a signal in the middle of a line leaves it whole, even if the reader is not reading", "[triage]") {
  const auto [format, signal] =
      GENERATE(table<std::string, int>({{"jsonl", SIGINT}, {"jsonl", SIGTERM}, {"csv", SIGINT}, {"json", SIGHUP}}));
  const Desk desk;
  add_many(desk);
  Running running(desk, "tickets/* --format " + format);
  running.await_output();
  running.send(signal);
  running.send(signal);
  CHECK(running.ending_signal() == signal);
  const std::string out = running.read_until();
  const std::string whole = desk.shell("dumpdiag triage tickets/* --format " + format).out;
  CHECK(out.ends_with('\n'));
  CHECK(out.size() < whole.size());
  CHECK(whole.starts_with(out));
}

TEST_CASE("a closed pipe ends the batch", "[triage]") {
  const Desk desk;
  add_many(desk);
  Running running(desk, "--format jsonl tickets/* - 2>errors");
  running.await_output();
  running.close_output();
  CHECK(running.ending_signal() == SIGPIPE);
  CHECK(contents_of(desk.file("errors")).empty());

  const Outcome ignoring =
      desk.shell("trap '' PIPE; set -o pipefail; dumpdiag triage --format jsonl tickets/* | head -1");
  CHECK(ignoring.exit_code == 3);
  CHECK_THAT(ignoring.err, has("standard output: cannot write the report: Broken pipe"));
  CHECK(json_lines(ignoring.out).size() == 1);
}

TEST_CASE("an interrupted batch leaves the earlier report, and no draft", "[triage]") {
  const Desk desk;
  desk.add_usual();
  desk.write("reports/today", "earlier");
  Running running(desk, "--format jsonl -o reports/today -j 1 tickets/101 - 2>&1", Running::Output::Terminal);
  running.read_until("/2 tickets");
  running.send(SIGINT);
  CHECK(running.ending_signal() == SIGINT);
  CHECK(desk.shell("ls reports; cat reports/today").out == "today\nearlier");
}

TEST_CASE("a progress bar is for terminals, and is erased", "[triage]") {
  const Desk desk;
  const Words tickets = desk.add_usual();
  const auto on_terminal = [&](const std::string& options) {
    return Running(desk, "tickets/10[12] 2>&1 >/dev/null " + options, Running::Output::Terminal).read_until();
  };
  CHECK(on_terminal("").ends_with("#] 2/2 tickets\x1b[K\r\x1b[K"));
  CHECK(on_terminal("--no-progress").empty());
  CHECK(triage({tickets[0], tickets[1]}).err.empty());
}

TEST_CASE("the manual's table is what a terminal shows", "[triage][docs]") {
  const Desk desk;
  desk.add_usual();
  desk.write("known.json", blocks_under("docs/triage.md", "Known problems").front());
  std::string shown = Running(desk, "--known known.json tickets/* 2>/dev/null", Running::Output::Terminal).read_until();
  std::erase(shown, '\r');
  // The summaries' words are the rule packs', which have their own tests.
  const auto without_summaries = [](const std::string& text) {
    Words lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) {
      return line.starts_with(' ') && !line.starts_with("    Known") && !line.starts_with("    Tickets");
    });
    return lines;
  };
  CHECK(without_summaries(blocks_under("docs/triage.md", "Which ticket comes first?").front()) ==
        without_summaries("$ dumpdiag triage --known known.json tickets/*\n" + shown));
  CHECK(std::ranges::all_of(lines_of(shown), [](const std::string& line) { return line.size() <= 100; }));
}
