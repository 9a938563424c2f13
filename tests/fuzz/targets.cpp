#include "fuzz/targets.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "dumpdiag/authoring/output.hpp"
#include "dumpdiag/describe/describe.hpp"
#include "dumpdiag/input/characters.hpp"
#include "dumpdiag/input/sources.hpp"
#include "dumpdiag/parse/read.hpp"
#include "dumpdiag/redact/redact.hpp"
#include "dumpdiag/report/html.hpp"
#include "dumpdiag/report/json.hpp"
#include "dumpdiag/report/markdown.hpp"
#include "dumpdiag/report/threads.hpp"
#include "dumpdiag/rules/example.hpp"
#include "dumpdiag/rules/name_marker.hpp"
#include "parse/finding/scanner.hpp"

namespace dumpdiag::test {
namespace {

/// Little enough that the fuzzer spends its time on variety.
constexpr std::uint64_t kMaxExpandedBytes = 1U << 20U;
constexpr std::size_t kMaxThreads = 5000;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// A path to bytes that are only in memory.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : descriptor_(::memfd_create("input", 0)) {
    require(::write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes), "the input can be stored");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { ::close(descriptor_); }

  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

 private:
  int descriptor_;
};

/// Gives its text in pieces of an odd size, as a pipe may.
class Pieces final : public input::ByteStream {
 public:
  explicit Pieces(std::string_view text) : rest_(text) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), std::min<std::size_t>(buffer.size(), 509));
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

template <typename Write>
void check_text(Write write) {
  std::ostringstream out;
  write(out);
  const auto is_control = [](char byte) { return byte != '\n' && static_cast<unsigned char>(byte) < ' '; };
  require(std::ranges::none_of(out.view(), is_control), "text has nothing that a terminal acts on");
}

template <typename Write>
void check_json(Write write) {
  std::ostringstream out;
  write(out);
  require(nlohmann::json::accept(out.view()), "JSON is valid");
}

void check_model(const model::Recording& recording) {
  for (const model::Dump& dump : recording.dumps) {
    require(!dump.threads.empty(), "a dump has threads");
    std::set<std::string_view> ids;
    for (const model::Thread& thread : dump.threads) {
      require(!thread.name.empty(), "a thread has a name");
      require(thread.id.empty() || ids.insert(thread.id).second, "ids are unique");
      require(thread.stack < recording.symbols.stack_count(), "a stack exists");
      require(!thread.blocker || thread.blocker->owner.value_or(0) < dump.threads.size(), "an owner exists");
    }
  }
}

void fuzz_input(std::string_view bytes) {
  const auto find_quote = [](std::string_view line) {
    return line.find('"') == std::string_view::npos ? std::nullopt : std::optional(line.find('"'));
  };
  static const input::Landmarks landmarks{input::Cues({"Full thread dump", " tid=0x"}), find_quote};
  input::for_each_text({MemoryFile(bytes).path()}, kMaxExpandedBytes, [](const std::string&, input::ByteStream& text) {
    input::Lines lines(text, landmarks);
    while (lines.next()) {
      require(input::to_utf8(lines.whole()) == lines.whole(), "a line is valid UTF-8");
      if (const auto quote = lines.whole().find('"'); quote != std::string_view::npos) lines.learn_prefix(quote);
      if (lines.text().starts_with('#')) lines.skip_to_cue();
    }
  });
}

void fuzz_parser(std::string_view name, std::string_view bytes) {
  std::vector<parse::Format> known;
  std::ranges::copy_if(parse::formats(), std::back_inserter(known),
                       [&](const auto& each) { return each.name == name; });
  require(!known.empty(), "the target exists");
  parse::ParsedInput parsed;
  // As if the run were nearly full, so that a line which counts a million threads is refused soon.
  parsed.thread_count = parse::kMaxThreadsPerRun - kMaxThreads;
  Pieces text(bytes);
  parse::scan_text("input", text, parsed, known);
  check_model(parsed.recording);
}

void fuzz_pack(std::string_view bytes) {
  std::vector<rules::Pack> packs;
  packs.push_back(rules::read_pack(bytes, "pack.json"));
  const rules::RuleBook book(std::move(packs));
  const rules::Pack& pack = book.packs().front();
  rules::review(pack);
  check_text([&](std::ostream& out) { authoring::write_text(out, pack, {.verbose = true}); });
  check_json([&](std::ostream& out) { authoring::write_json(out, pack); });
  // Made-up paths are not for opening.
  if (std::ranges::all_of(rules::examples_of(pack), [](const auto& example) { return example.files.empty(); }))
    authoring::try_examples(pack, book);
}

void fuzz_diagnosis(std::string_view bytes) {
  static const rules::RuleBook book = rules::load_rules();
  const model::Recording recording =
      parse::read_paths({MemoryFile(bytes).path()}, {.max_expanded_bytes = kMaxExpandedBytes});
  check_model(recording);
  if (std::ranges::any_of(recording.dumps, [](const auto& dump) { return dump.threads.size() > kMaxThreads; })) return;
  describe::Report report = describe::report_on(recording, book);
  const bool is_problem = report.verdict.status >= describe::Status::Congested;
  require(is_problem != report.verdict.signature.empty(), "problems, and only they, have a signature");
  check_text([&](std::ostream& out) { report::write_text(out, report, {.verbose = true, .width = 60}); });
  check_json([&](std::ostream& out) { report::write_json(out, report, "0"); });
  describe::ThreadList listing = describe::list_threads(recording, book);
  using enum report::ThreadsView::Layout;
  for (const auto layout : {Groups, List, Histories, Locks})
    check_text([&](std::ostream& out) { report::write_threads_text(out, listing, {.layout = layout}, {}); });
  check_text([&](std::ostream& out) { authoring::write_text(out, describe::explain(recording, book), {}); });

  redact::Redactor redactor;
  redactor.learn(redact::find_secrets(recording, rules::name_marker(book)));
  redact::rewrite(report, redactor);
  redact::rewrite(listing, redactor);
  check_text([&](std::ostream& out) { report::write_markdown(out, report, true, "0"); });
  check_text([&](std::ostream& out) { report::write_html(out, report, listing, "0"); });
}

}  // namespace

std::vector<std::string> fuzz_targets() {
  std::vector<std::string> names{"input", "pack", "diagnose"};
  for (const parse::Format& format : parse::formats()) {
    if (std::ranges::count(names, format.name) == 0) names.emplace_back(format.name);
  }
  return names;
}

void fuzz(std::string_view target, std::string_view bytes) {
  try {
    if (target == "input") {
      fuzz_input(bytes);
    } else if (target == "pack") {
      fuzz_pack(bytes);
    } else if (target == "diagnose") {
      fuzz_diagnosis(bytes);
    } else {
      fuzz_parser(target, bytes);
    }
  } catch (const input::InputError& refusal) {
    require(!refusal.code().empty(), "a refusal has a code");
  } catch (const parse::ReadError& refusal) {
    require(!refusal.code().empty(), "a refusal has a code");
  } catch (const rules::PackError& refusal) {
    require(refusal.problems().front().starts_with("pack.json"), "a refusal names the file");
  }
}

}  // namespace dumpdiag::test
