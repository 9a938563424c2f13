// eu-stack from elfutils, with any of its options.

#include "parse/format.hpp"
#include "parse/native/native_dump.hpp"
#include "parse/time.hpp"
#include "parse/tokens.hpp"

namespace dumpdiag::parse::eu_stack {
namespace {

constexpr std::string_view kProcess = " - process";

// PID 19498 - process     PID 19498 - core
std::string_view heading_pid(std::string_view line) {
  if (!consume(line, "PID ")) return {};
  const std::string_view pid = take_word(line);
  return is_number(pid) && (line == "- process" || line == "- core") ? pid : std::string_view();
}

// TID 19502:
std::string_view header_lwp(std::string_view line) {
  if (!line.ends_with(':') || !consume(line, "TID ")) return {};
  line.remove_suffix(1);
  return is_number(line) ? line : std::string_view();
}

std::optional<Opening> find_opening(std::string_view line) {
  if (line.ends_with(kProcess) || line.ends_with(" - core")) {
    const std::size_t at = line.rfind("PID ");
    if (at != kNowhere && !heading_pid(line.substr(at)).empty()) return Opening{Opening::Kind::Thread, at};
  }
  const std::size_t at = line.ends_with(':') ? line.rfind("TID ") : kNowhere;
  return opening_at(at != kNowhere && !header_lwp(line.substr(at)).empty() ? at : kNowhere, Opening::Kind::Hint);
}

class EuStackParser final : public Parser {
 public:
  explicit EuStackParser(const Context& context) : builder_(context.builder), lines_(context.lines), dump_(context) {}

  Step take(std::string_view line) override {
    // -b adds a line:   [93ac61ec5a8eb1396f9fbd350e3169a558528a40]@0x7fb34bc1e000+0xcf545
    if (line.empty() || (!frame_.empty() && line.starts_with('[') && contains(line, "]@0x"))) return Step::Taken;
    // -s adds another:   /src/shop/cart.cpp:24:32
    if (!frame_.empty() && !line.starts_with('#') && is_source_place(line) && !parse_time(line)) {
      dump_.note_line();
      end_frame(line);
      return Step::Taken;
    }
    end_frame();
    if (builder_.in_thread() && line.starts_with('#') && after(line, " ").starts_with("0x")) {
      dump_.note_line();
      frame_ = after(line, " ");
    } else if (const std::string_view lwp = header_lwp(line); !lwp.empty()) {
      begin_thread(lwp);
    } else if (const std::string_view pid = heading_pid(line); !pid.empty()) {
      if (builder_.has_threads()) return Step::Past;
      builder_.dump().pid = to_integer(pid);
    } else if (line.starts_with("eu-stack: ")) {
      // eu-stack: tid 4712: shown max number of frames (256, use -n 0 for unlimited)
      if (!dump_.has_stack_of(1) && !line.ends_with("No such process")) return Step::Past;
      if (builder_.in_thread() && contains(line, "tid " + builder_.thread().id)) builder_.thread().stack_cut = true;
    } else {
      return Step::Unknown;
    }
    return Step::Taken;
  }

  void finish() override {
    end_frame();
    dump_.finish();
  }

 private:
  void begin_thread(std::string_view lwp) {
    dump_.end_thread();
    if (builder_.has_thread(lwp)) {
      dump_.finish();
      dump_.begin_next(lines_.number());
    }
    dump_.begin_thread("", lwp);
  }

  // 0x00007fb945aa412b
  // 0x000055a7176d174c ns::Cart::add(int) - /opt/shop/bin/shop
  // 0x00007fb34bcf1d8a - 1 sleep     -a marks return addresses
  void end_frame(std::string_view source = {}) {
    if (frame_.empty()) return;
    std::string_view text = frame_;
    FrameText frame{.address = take_word(text), .source = source};
    if (text == "- 1" || text.starts_with("- 1 ")) consume(text, "- 1");
    if (consume(text, "- ")) {
      frame.module = text;
    } else {
      frame.function = before(text, " - ");
      frame.module = after(text, " - ");
    }
    dump_.add_frame(frame);
    frame_.clear();
  }

  DumpBuilder& builder_;
  const input::Lines& lines_;
  NativeDump dump_;
  std::string frame_;  ///< the last one, until it is known whether its source follows
};

}  // namespace

Format format() { return {"eu-stack", {kProcess, "#0  0x0"}, find_opening, make_parser<EuStackParser>}; }

}  // namespace dumpdiag::parse::eu_stack
