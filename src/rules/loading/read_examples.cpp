#include "rules/loading/read_examples.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dumpdiag/model/state_words.hpp"

namespace dumpdiag::rules {
namespace {

/// Enough for any pattern, and little enough to make up in no time.
constexpr std::uint32_t kMostThreads = 1000;
constexpr std::uint32_t kMostDumps = 20;
constexpr std::uint32_t kMostSecondsApart = 3600;
/// The series that users are asked to take.
constexpr std::uint32_t kUsualDumps = 3;
constexpr std::uint32_t kUsualSecondsApart = 5;

std::uint32_t number_or(const PackNode& node, std::uint32_t usual, std::uint32_t most) {
  return node.present() ? node.whole_number(1, most) : usual;
}

std::string one_of(const PackNode& node, std::span<const std::string_view> known) {
  if (node.present() && std::ranges::count(known, node.text()) == 0) node.fail_unknown("value", node.text(), known);
  return node.text();
}

std::string activity(const PackNode& node) {
  std::vector<std::string> all{"idle", "waiting", "working"};
  for (const auto awaited : std::span(model::Vocabulary<Awaited>::kWords).subspan(static_cast<int>(Awaited::Item)))
    all.push_back(fmt::format("waiting {}", awaited));
  for (const char* cause : {"database", "network", "dns", "disk", "cpu", "sleep", "process"})
    all.push_back(fmt::format("working {}", cause));
  return one_of(node, std::vector<std::string_view>(all.begin(), all.end()));
}

ExampleThreads lone_thread(const PackNode& node) {
  return {.name = node["thread"].present() ? node["thread"].text() : "example",
          .stack = node["stack"].texts(),
          .state = node["state"].word<model::State>()};
}

ExampleThreads alike_threads(const PackNode& node, std::uint32_t dumps) {
  node.allow_only({"name", "count", "stack", "state", "in_dumps", "cpu_ms", "holds", "waits_for"});
  ExampleThreads threads{.name = node.required("name").text(),
                         .count = number_or(node["count"], 1, kMostThreads),
                         .stack = node.required("stack").texts(),
                         .state = node["state"].word<model::State>(),
                         .holds = node["holds"].texts(),
                         .waits_for = node["waits_for"].text()};
  if (threads.count > 1 && threads.name.find('#') == std::string::npos)
    node["name"].fail("needs a # for the number, since there are several");
  for (const auto& item : node["in_dumps"].items()) threads.in_dumps.push_back(item.whole_number(1, dumps));
  if (node["cpu_ms"].present()) threads.cpu_ms = node["cpu_ms"].number();
  return threads;
}

Expectation expectation(const PackNode& node, bool is_lone_stack, const Pack& pack) {
  if (is_lone_stack) {
    node.allow_only({"activity", "stage"});
  } else {
    node.allow_only({"status", "cause", "stage", "diagnosis", "mentions"});
  }
  if (node.keys().empty()) node.fail("expects nothing");
  Expectation expect{
      .activity = activity(node["activity"]),
      .status = one_of(node["status"], model::words("deadlocked", "congested", "inconclusive", "healthy", "idle")),
      .stage = node["stage"].text(),
      .diagnosis = reference(node["diagnosis"], "diagnosis", pack.diagnoses, &Diagnosis::id),
      .mentions = node["mentions"].texts()};
  if (node["cause"].present()) expect.cause = node["cause"].word<model::Cause>();
  return expect;
}

Example example(const PackNode& node, const Pack& pack) {
  Example read{.title = node.required("title").text(),
               .is_lone_stack = node["stack"].present(),
               .is_native = node["native"].flag()};
  if (read.is_lone_stack) {
    node.allow_only({"title", "stack", "thread", "state", "native", "expect"});
    read.dumps = 1;
    read.threads.push_back(lone_thread(node));
  } else if (node["files"].present()) {
    node.allow_only({"title", "files", "expect"});
    const std::string folder = pack.file.substr(0, pack.file.rfind('/') + 1);
    for (const auto& path : node["files"].texts())
      read.files.push_back(path.starts_with('/') ? path : (folder.empty() ? "./" : folder) + path);
  } else {
    node.allow_only({"title", "stack", "threads", "files", "dumps", "seconds_apart", "native", "expect"});
    read.dumps = number_or(node["dumps"], kUsualDumps, kMostDumps);
    read.seconds_apart = number_or(node["seconds_apart"], kUsualSecondsApart, kMostSecondsApart);
    std::size_t total = 0;
    for (const auto& item : node["threads"].items())
      total += read.threads.emplace_back(alike_threads(item, read.dumps)).count;
    if (total > kMostThreads) node["threads"].fail(fmt::format("may be at most {} in all", kMostThreads));
  }
  if (read.threads.empty() && read.files.empty()) node.fail(R"(needs a "stack", "threads" or "files")");
  for (std::uint32_t dump = 1; dump <= read.dumps; ++dump) {
    const auto is_there = [&](const ExampleThreads& threads) {
      return threads.in_dumps.empty() || std::ranges::count(threads.in_dumps, dump) > 0;
    };
    if (std::ranges::none_of(read.threads, is_there)) node.fail(fmt::format("dump {} has no thread", dump));
  }
  read.expect = expectation(node.required("expect"), read.is_lone_stack, pack);
  return read;
}

}  // namespace

std::vector<Example> read_examples(const PackNode& list, const Pack& pack, Problems& problems) {
  std::vector<Example> examples;
  for (const auto& node : list.items()) problems.attempt([&] { examples.push_back(example(node, pack)); });
  return examples;
}

std::vector<Example> examples_of(const Pack& pack) {
  const PackDocument document = parse_document(pack.text, pack.file);
  Problems problems;
  auto examples = read_examples(PackNode(document)["examples"], pack, problems);
  problems.throw_any();
  return examples;
}

}  // namespace dumpdiag::rules
