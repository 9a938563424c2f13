#include "dumpdiag/report/threads.hpp"

#include <memory>

#include "cli/commands.hpp"
#include "cli/common/input.hpp"
#include "cli/common/output.hpp"
#include "cli/common/redaction.hpp"
#include "dumpdiag/describe/thread_filter.hpp"
#include "dumpdiag/model/state_words.hpp"

namespace dumpdiag::cli {
namespace {

struct ThreadsArguments {
  describe::ThreadFilter filter{};
  bool idle = false;
  bool list = false;
  bool locks = false;
};

report::ThreadsView view_of(const ThreadsArguments& own) {
  using Layout = report::ThreadsView::Layout;
  const describe::ThreadFilter& filter = own.filter;
  const Layout layout = filter.followed ? Layout::Histories : Layout::Groups;
  return {.layout = own.locks  ? Layout::Locks
                    : own.list ? Layout::List
                               : layout,
          .shows_idle = own.idle || !filter.activities.empty(),
          .is_filtered = !filter.empty(),
          .whole_stacks = !filter.frames.empty()};
}

Exit print_threads(const Arguments& arguments, const ThreadsArguments& own) {
  if (own.locks && (own.list || arguments.format == "folded"))
    throw Failure(Exit::Usage, "usage", "--locks goes with neither --list nor --format folded");
  refuse_to_overwrite_input(arguments);
  const Input input = read_input(arguments);
  describe::ThreadList listing = describe::list_threads(input.recording, input.book);
  try {
    describe::apply_filter(own.filter, listing);
  } catch (const std::invalid_argument& error) {
    throw Failure(Exit::Usage, "usage", std::string(error.what()) + "; see dumpdiag threads --help");
  }
  redact(arguments, listing);
  print_warnings(listing.warnings);
  write_output(arguments, [&](std::ostream& out) {
    if (arguments.format == "json") {
      report::write_threads_json(out, listing, own.locks, DUMPDIAG_VERSION);
    } else if (arguments.format == "markdown") {
      report::write_threads_markdown(out, listing, view_of(own), arguments.verbose);
    } else if (arguments.format == "folded") {
      report::write_threads_folded(out, listing);
    } else {
      report::write_threads_text(out, listing, view_of(own), text_options(arguments));
    }
  });
  return Exit::Done;
}

template <typename Enum>
void add_words(Options& command, const Help& help, std::vector<Enum>& chosen) {
  const auto& words = model::Vocabulary<Enum>::kWords;
  command.words(help, [&](const std::string& word) { chosen.push_back(*model::from_word<Enum>(word)); },
                {words.begin(), words.end()});
}

void add_filters(Options& command, describe::ThreadFilter& filter) {
  command.list({"--name", "PATTERN", "Only threads whose name has this text or regular expression"}, filter.names);
  command.list({"--stage", "PATTERN", "Only threads of such a stage"}, filter.stages);
  command.list({"--frame", "PATTERN", "Only stacks with such a frame"}, filter.frames);
  add_words(command, {"--state", "STATE", "Only these states, as the dump gives them"}, filter.states);
  add_words(command, {"--activity", "ACTIVITY", "Only these activities, as the stack shows them"}, filter.activities);
  command.number({"--dump", "N", "Only this dump of each process, counting from 1"}, filter.dump, 1, UINT32_MAX);
  command.value(
      {"--follow", "THREAD", "Follow a thread by its name, id or a pattern, or a lock's threads by its address"},
      [&](const std::string& thread) { filter.followed = thread; });
}

}  // namespace

void add_threads(Options& program, Arguments& arguments) {
  const auto own = std::make_shared<ThreadsArguments>();
  Options command = program.command("threads", "Group equal stacks, filter them, and follow threads across dumps",
                                    [&arguments, own] { return print_threads(arguments, *own); });
  add_input(command, arguments);
  add_output(command, arguments, {"markdown"});
  add_formats(command, arguments, {"text", "json", "markdown", "folded"});
  add_filters(command, own->filter);
  command.flag({"--list", "", "Print a line for each thread, those with most CPU first"}, own->list);
  command.flag({"--locks", "", "Print who holds each lock and who waits for it, most contended first"}, own->locks);
  command.flag({"--idle", "", "Show idle threads too"}, own->idle);
  command.flag({"-v,--verbose", "", "Print whole stacks and every name"}, arguments.verbose);
  add_color(command, arguments);
  add_redact(command, arguments);
  add_rule_options(command, arguments);
}

}  // namespace dumpdiag::cli
