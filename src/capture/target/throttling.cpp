#include "capture/target/throttling.hpp"

#include <sstream>

#include "capture/descriptor.hpp"

namespace dumpdiag::capture {

std::optional<model::Throttling> find_throttling(const Process& process) {
  std::istringstream groups(read_file(process.path("cgroup")));
  // 0::/system.slice/shop.service     4:cpu,cpuacct:/docker/3f5a, in the first version
  for (std::string number, controllers, path;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string root = "/sys/fs/cgroup/" + controllers;
    std::string text = read_file(root + path + "/cpu.stat");
    // A container of the first version has its own group mounted as the root.
    if (text.empty() && !controllers.empty()) text = read_file(process.path("root" + root + "/cpu.stat"));
    model::Throttling found;
    std::istringstream figures(text);
    for (std::pair<std::string, std::uint64_t> figure; figures >> figure.first >> figure.second;) {
      if (figure.first == "nr_periods") found.periods = figure.second;
      if (figure.first == "nr_throttled") found.throttled = figure.second;
    }
    if (found.periods > 0) return found;
  }
  return std::nullopt;
}

}  // namespace dumpdiag::capture
