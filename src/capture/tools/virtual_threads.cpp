#include "capture/tools/virtual_threads.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "capture/tools/refusals.hpp"
#include "dumpdiag/parse/read.hpp"

namespace dumpdiag::capture {
namespace {

/// A file in the JVM's /tmp, since the JVM writes this dump itself: as its own user, and among its own files.
class DropFile {
 public:
  explicit DropFile(const Process& process)
      : folder_(open(process.path("root/tmp").c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)), owner_(process.owner.uid) {
    if (!folder_) folder_ = Descriptor(open("/tmp", O_PATH | O_DIRECTORY | O_CLOEXEC));
    std::random_device random;
    name_ = fmt::format("dumpdiag-{:08x}{:08x}.json", random(), random());
  }
  DropFile(const DropFile&) = delete;
  DropFile& operator=(const DropFile&) = delete;
  ~DropFile() { unlinkat(folder_.number(), name_.c_str(), 0); }

  std::string path_for_jvm() const { return "/tmp/" + name_; }

  /// Only a plain file of the JVM's user will do, so that a link cannot have root copy some other file.
  Descriptor open_written() const {
    Descriptor file(openat(folder_.number(), name_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status{};
    const bool is_theirs = fstat(file.number(), &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == owner_;
    return is_theirs ? std::move(file) : Descriptor();
  }

 private:
  Descriptor folder_;
  uid_t owner_;
  std::string name_;
};

/// Nothing unless the file is a whole dump.
std::optional<std::size_t> count_virtual_threads(const Descriptor& file) {
  try {
    const model::Recording recording = parse::read_paths({file.path()});
    const model::Dump& dump = recording.dumps.front();
    if (dump.format != "jcmd-json" || dump.complete != true) return std::nullopt;
    return std::ranges::count_if(dump.threads, &model::Thread::is_virtual);
  } catch (const parse::ReadError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<VirtualThreads> dump_virtual_threads(const Process& process, const Tool& tool,
                                                   std::chrono::milliseconds limit, const Interrupts& interrupts) {
  const DropFile drop(process);
  const Run result = run(virtual_threads_command(tool, process, drop.path_for_jvm()), limit, interrupts);
  const std::string output = read_file(result.output.path());
  if (output.find("Unknown diagnostic command") != std::string::npos) return std::nullopt;
  const Descriptor file = drop.open_written();
  const auto count = file ? count_virtual_threads(file) : std::nullopt;
  if (!count) throw explain_failure(process, tool, result.ending, output);
  return VirtualThreads{read_file(file.path()), *count};
}

}  // namespace dumpdiag::capture
