// Elasticsearch's and OpenSearch's _nodes/hot_threads: a dump for each node, with several samples of each thread.

#include "parse/format.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::hot_threads {
namespace {

constexpr std::string_view kSettings = "Hot threads at ";
constexpr std::string_view kUsage = " usage by thread '";

// ::: {data-07}{Qm4vT1xKRb2nY7sLw0pEcA}{192.0.2.41}     ::: [data-07][Qm4vT1xKRb2nY7sLw0pEcA]
std::size_t find_node(std::string_view line) { return std::min(line.find("::: {"), line.find("::: [")); }

// 94.2% (471.2ms out of 500ms) cpu usage by thread 'elasticsearch[data-07][bulk][T#2]'
// 100.0% [cpu=0.0%, other=100.0%] (500ms out of 500ms) cpu usage by thread 'elasticsearch[b2][transport_worker][T#1]'
std::size_t find_header(std::string_view line) {
  const std::size_t usage = line.find(kUsage);
  if (usage == kNowhere) return kNowhere;
  const std::string_view figures = line.substr(0, usage);
  return figures.rfind(' ', std::min(figures.find("% ["), figures.find("% ("))) + 1;
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto node = opening_at(find_node(line), Opening::Kind::Banner);
      node && contains(line, line.ends_with('}') ? "}{" : "]["))
    return node;
  return opening_at(std::min(line.find(kSettings), find_header(line)), Opening::Kind::Thread);
}

class HotThreadsParser final : public Parser {
 public:
  explicit HotThreadsParser(const Context& context) : builder_(context.builder) {}

  Step take(std::string_view line) override {
    if (line.empty()) return Step::Taken;
    if (builder_.in_thread() && take_sample(line)) return Step::Taken;
    if (find_header(line) == 0) {
      begin_thread(line);
      return Step::Taken;
    }
    keeps_frames_ = false;
    if (find_node(line) != 0 && !line.starts_with(kSettings)) return Step::Unknown;
    if (builder_.has_threads()) return Step::Past;
    if (consume(line, kSettings)) {
      // 2022-10-11T09:45:02.720Z, interval=500ms, busiestThreads=3, ignoreIdleThreads=true:
      builder_.dump().time = parse_time(before(line, ","));
      if (contains(line, "ignoreIdleThreads=false")) room_ = to_integer(after(line, "busiestThreads=")).value_or(0);
    } else {
      const std::string_view name = line.substr(std::string_view("::: {").size());
      builder_.dump().process_name = name.substr(0, name.find_first_of("}]"));
    }
    return Step::Taken;
  }

  void finish() override {
    builder_.end_thread();
    if (builder_.dump().threads.size() >= room_) {
      builder_.mark_selection(
          "lists only the busiest threads. Add threads=9999&ignore_idle_threads=false to see them all");
    }
  }

 private:
  void begin_thread(std::string_view line) {
    std::string_view name = after(line, kUsage);
    if (name.ends_with('\'')) name.remove_suffix(1);
    model::Thread& thread = builder_.begin_thread(name);
    // "other" is time in which the thread was runnable but had no processor, as in I/O.
    const std::string_view figures = before(line, kUsage);
    if (figures.ends_with("cpu"))
      thread.cpu_percent = to_decimal(contains(figures, "[cpu=") ? after(figures, "[cpu=") : line);
    most_samples_ = 0;
    keeps_frames_ = false;
  }

  // 5/10 snapshots sharing following 50 elements     unique snapshot
  /// The thread gets the stack that most samples share.
  bool take_sample(std::string_view line) {
    if (line.ends_with(')')) return !keeps_frames_ || builder_.add_frame(line);
    if (line != "unique snapshot" && !contains(line, " snapshots sharing following ")) return false;
    const std::uint64_t samples = to_integer(line).value_or(1);
    keeps_frames_ = samples > most_samples_ || builder_.stack().empty();
    if (keeps_frames_) {
      most_samples_ = samples;
      builder_.clear_stack();
    }
    return true;
  }

  DumpBuilder& builder_;
  std::uint64_t room_ = 0;  ///< how many threads the request allowed for; 0 if it left out idle ones
  std::uint64_t most_samples_ = 0;
  bool keeps_frames_ = false;
};

}  // namespace

Format format() { return {"hot-threads", {kUsage}, find_opening, make_parser<HotThreadsParser>}; }

}  // namespace dumpdiag::parse::hot_threads
