// Finding a process by what its user calls it.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

#include "capture/descriptor.hpp"
#include "capture/target/process.hpp"
#include "dumpdiag/capture/capture.hpp"
#include "dumpdiag/input/characters.hpp"

namespace dumpdiag::capture {
namespace {

constexpr std::size_t kMostCandidatesNamed = 10;

std::vector<std::string> command_line_of(pid_t pid) {
  std::vector<std::string> words;
  std::istringstream line(read_file(fmt::format("/proc/{}/cmdline", pid)));
  for (std::string word; std::getline(line, word, '\0');) words.push_back(word);
  return words;
}

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename().string(); }

/// The main class, module or jar: the first word that is neither an option nor an option's value.
std::string java_main_in(const std::vector<std::string>& words) {
  const auto takes_value = [](const std::string& option) {
    return option == "-cp" || option == "-classpath" || option == "-p" ||
           (option.starts_with("--") && option.find('=') == std::string::npos && option != "--module" &&
            option != "--enable-preview");
  };
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!words[i].starts_with('-') && !words[i].starts_with('@') && !takes_value(words[i - 1]))
      return file_name(words[i]);
  }
  return {};
}

}  // namespace

int find_pid(const std::string& id_or_name) {
  const char* end = id_or_name.data() + id_or_name.size();
  if (int pid = 0; std::from_chars(id_or_name.data(), end, pid).ptr == end) return pid;
  std::vector<pid_t> found;
  std::string candidates;
  for (const Listed& process : list_processes()) {
    const std::vector<std::string> words = command_line_of(process.pid);
    const std::string program = words.empty() ? process.name : file_name(words.front());
    const std::string main = program == "java" ? java_main_in(words) : "";
    if (id_or_name != process.name && id_or_name != program && id_or_name != main && id_or_name + ".jar" != main &&
        (main.ends_with(".jar") || !main.ends_with('.' + id_or_name)))
      continue;
    // A whole command line may have a password in it.
    if (found.size() < kMostCandidatesNamed)
      candidates += fmt::format("{}{} ({})", found.empty() ? "" : ", ", process.pid,
                                input::to_utf8(main.empty() ? program : main));
    found.push_back(process.pid);
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    throw CaptureError("no-process",
                       fmt::format("no process is called {}. Give a program's name, a JVM's main class or "
                                   "jar, or an id from ps",
                                   input::to_utf8(id_or_name)));
  }
  throw CaptureError("several-processes", fmt::format("{} processes are called {}: {}{}. Give the id of one",
                                                      found.size(), input::to_utf8(id_or_name), candidates,
                                                      found.size() > kMostCandidatesNamed ? " and more" : ""));
}

}  // namespace dumpdiag::capture
