#include "capture/target/upgrades.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "capture/descriptor.hpp"

namespace dumpdiag::capture {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDeleted = " (deleted)";
constexpr auto kRuntimes =
    std::to_array<std::string_view>({"libc.so", "libc-2.", "libpthread", "ld-musl", "libstdc++", "libc++"});

}  // namespace

bool Upgrades::affect_every_stack() const {
  return std::ranges::any_of(libraries, [](const std::string& path) {
    const std::string name = fs::path(path).filename().string();
    return std::ranges::any_of(kRuntimes, [&](std::string_view runtime) { return name.starts_with(runtime); });
  });
}

// 7f3d41245000-7f3d4139a000 r-xp 00026000 fe:00 1837 /usr/lib/libc.so.6 (deleted)
Upgrades find_upgrades(const Process& process) {
  std::error_code ignored;
  const std::string program = fs::read_symlink(process.path("exe"), ignored).string();
  Upgrades upgrades{.has_new_program = program.ends_with(kDeleted)};
  std::istringstream maps(read_file(process.path("maps")));
  for (std::string line; std::getline(maps, line);) {
    const std::size_t start = line.find('/');
    const bool is_code = line.find(" r-xp ") < start;
    if (!is_code || start == std::string::npos || !line.ends_with(kDeleted) || line.substr(start) == program) continue;
    // A file that is simply gone only costs its names.
    const std::string path = line.substr(start, line.size() - start - kDeleted.size());
    if (fs::exists(process.path("root" + path), ignored)) upgrades.libraries.push_back(path);
  }
  return upgrades;
}

}  // namespace dumpdiag::capture
