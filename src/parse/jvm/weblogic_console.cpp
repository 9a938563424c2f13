// The WebLogic console's "Dump Thread Stacks" page. It names what a thread waits for, but never what it holds.

#include "parse/format.hpp"
#include "parse/jvm/java_entry.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::weblogic_console {
namespace {

constexpr std::string_view kBanner = "Current thread stacks for server ";
constexpr std::string_view kWaiting = "waiting for lock ";

// "Timer-0" waiting for lock java.util.TaskQueue@610f4970 TIMED_WAITING
// "ExecuteThread: '0' for queue: 'weblogic.socket.Muxer'" RUNNABLE native
struct Header {
  std::string_view lock{};
  model::State state{};
};

std::optional<Header> find_header(std::string_view line) {
  const std::size_t close = line.rfind('"');
  if (close == line.find('"')) return std::nullopt;
  std::string_view rest = trim(line.substr(close + 1));
  const std::string_view lock = consume(rest, kWaiting) ? take_word(rest) : std::string_view();
  const auto state = to_state(take_word(rest));
  if (!state || !(rest.empty() || rest.starts_with("native") || rest.starts_with("suspended"))) return std::nullopt;
  return Header{lock, *state};
}

std::optional<Opening> find_opening(std::string_view line) {
  if (const auto header = find_header(line)) {
    return Opening{header->lock.empty() ? Opening::Kind::Hint : Opening::Kind::Thread, line.find('"')};
  }
  return opening_at(line.find(kBanner), Opening::Kind::Banner);
}

class WeblogicConsoleParser final : public Parser {
 public:
  explicit WeblogicConsoleParser(const Context& context) : builder_(context.builder), entry_(builder_) {
    builder_.mark_headless();
  }

  Step take(std::string_view line) override {
    if (entry_.take(line)) return Step::Taken;
    if (const auto header = line.starts_with('"') ? find_header(line) : std::nullopt) {
      entry_.begin(quoted(line)).state = header->state;
      if (!header->lock.empty()) builder_.wait_for(model::Blocker::Kind::Notify, builder_.lock(header->lock));
      return Step::Taken;
    }
    if (!builder_.has_threads() && consume(line, kBanner)) {
      builder_.dump().process_name = line;
      return Step::Taken;
    }
    entry_.pass_over(line);
    return Step::Unknown;
  }

 private:
  DumpBuilder& builder_;
  JavaEntry entry_;
};

}  // namespace

Format format() { return {"weblogic-console", {kBanner}, find_opening, make_parser<WeblogicConsoleParser>}; }

}  // namespace dumpdiag::parse::weblogic_console
