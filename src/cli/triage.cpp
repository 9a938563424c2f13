#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <thread>

#include "cli/commands.hpp"
#include "cli/common/input.hpp"
#include "cli/common/output.hpp"
#include "cli/common/redaction.hpp"
#include "cli/common/whole_lines.hpp"
#include "dumpdiag/report/html.hpp"
#include "dumpdiag/rules/name_marker.hpp"
#include "dumpdiag/triage/merge.hpp"
#include "dumpdiag/triage/progress.hpp"
#include "dumpdiag/triage/stored_redaction.hpp"
#include "dumpdiag/triage/summary.hpp"

namespace dumpdiag::cli {
namespace {

/// More than any machine has cores, so a larger number is a slip.
constexpr std::uint64_t kMostJobs = 1024;
/// Most tickets have a log or a screenshot to warn about, which would bury the table.
constexpr std::size_t kWarningsShown = 10;

struct TriageArguments {
  std::vector<std::string> lists{};
  std::uint64_t jobs = std::max(std::thread::hardware_concurrency(), 1U);
  bool merge = false;
  bool no_progress = false;
};

[[noreturn]] void misuse(const std::string& problem) {
  throw Failure(Exit::Usage, "usage", problem + "; see dumpdiag triage --help");
}

/// One run of the command: it takes the tickets' results in order, and then reports on them.
class Triage {
 public:
  Triage(Arguments arguments, const TriageArguments& own) : arguments_(std::move(arguments)), own_(own) {}

  Exit run() {
    check_usage();
    read_settings();
    if (own_.merge) {
      merge();
    } else if (is_jsonl() && is_streamed(arguments_)) {
      write_whole_lines(arguments_, [&](std::ostream& out) { examine(&out); });
      return finish();
    } else {
      examine(nullptr);
    }
    if (count_ == 0) throw Failure(Exit::Input, "no-ticket", "these files have no ticket's line in them");
    write_whole_lines(arguments_, [&](std::ostream& out) { write_report(out); });
    return finish();
  }

 private:
  bool is_jsonl() const { return arguments_.format == "jsonl"; }

  void check_usage() const {
    if (arguments_.paths.empty() && own_.lists.empty())
      misuse(own_.merge ? "give the JSONL files to merge" : "give some tickets, or a list of them with --from");
    const rules::RuleOptions& rules = arguments_.rules;
    if (own_.merge && !(rules.paths.empty() && rules.disabled.empty() && rules.settings.empty()))
      misuse("--merge reads verdicts that are already reached, so --rules, --disable-pack and --set cannot apply");
    check_inputs();
    check_output_is_writable(arguments_);
  }

  void check_inputs() const {
    Arguments all = arguments_;
    all.paths.insert(all.paths.end(), own_.lists.begin(), own_.lists.end());
    check_input_paths(all);
  }

  void read_settings() {
    settings_ = {.reading = arguments_.reading,
                 .wants_lines = is_jsonl() || arguments_.format == "json" || arguments_.format == "html",
                 .tool_version = DUMPDIAG_VERSION};
    settings_.known = read_known_problems(arguments_);
    for (const std::string& list : own_.lists)
      std::ranges::move(triage::read_ticket_list(list), std::back_inserter(arguments_.paths));
    if (arguments_.paths.empty()) throw Failure(Exit::Input, "no-ticket", "the list given with --from is empty");
    if (!own_.lists.empty()) check_inputs();
  }

  /// With a `stream`, each line goes there at once and nothing is kept.
  void examine(std::ostream* stream) {
    const rules::RuleBook book = rules::load_rules(arguments_.rules);
    const std::vector<std::string>& tickets = arguments_.paths;
    if (arguments_.redact) {
      settings_.marker = rules::name_marker(book);
      for (const std::string& ticket : tickets) redactor().learn_from_text(ticket);
    }
    const bool shares_terminal = stream != nullptr && isatty(STDOUT_FILENO) != 0;
    triage::Progress progress(tickets.size(), !own_.no_progress);
    const auto take = [&](triage::Result result) {
      if (shares_terminal || (!result.warnings.empty() && shows_warnings())) progress.hide();
      redactor().learn(std::move(result.secrets));
      warn(result.warnings);
      result.row.position = count_;
      tally(result);
      if (stream != nullptr) {
        *stream << shown(result.line) << '\n' << std::flush;
        return;
      }
      if (settings_.wants_lines) lines_.put(result.row.position, std::move(result.line));
      rows_.push_back(std::move(result.row));
    };
    triage::run_in_order(
        tickets.size(), own_.jobs, [&](std::size_t i) { return triage::examine(tickets[i], book, settings_); }, take,
        [&](std::size_t finished) { progress.show(finished); });
  }

  void merge() {
    settings_.wants_lines = settings_.wants_lines || arguments_.redact;
    triage::Merged merged = triage::merge(arguments_.paths, settings_, !arguments_.known.empty(), lines_);
    if (arguments_.redact) {
      const model::NameMarker marker = rules::name_marker(rules::load_rules());
      for (std::size_t i = 0; i < lines_.size(); ++i) triage::learn_from_stored(lines_.at(i), marker, redactor());
    }
    warn(merged.warnings);
    for (triage::Result& result : merged.results) {
      tally(result);
      rows_.push_back(std::move(result.row));
    }
  }

  /// Placeholders are numbered here, on one thread and in the report's order, so --jobs has no part in them.
  std::string shown(const std::string& line) const {
    return arguments_.redact ? triage::redacted_line(line, redactor()) : line;
  }

  bool shows_warnings() const { return arguments_.verbose || warning_count_ < kWarningsShown; }

  void warn(const std::vector<model::Warning>& warnings) {
    for (const model::Warning& warning : warnings) {
      if (shows_warnings()) print_warnings({{.message = redacted(arguments_, warning.message)}});
      ++warning_count_;
    }
  }

  void tally(const triage::Result& result) {
    ++count_;
    if (result.row.error && error_count_++ == 0) first_error_ = result.row.error->message;
    has_matched_ = has_matched_ || (result.row.error && arguments_.fail_on_error) ||
                   is_failure(arguments_, triage::outline_of(result.row));
  }

  std::optional<report::TicketError> failure() const {
    if (error_count_ < count_) return std::nullopt;
    return report::TicketError{"no-ticket",
                               "no ticket could be read; the first: " + redacted(arguments_, first_error_)};
  }

  void write_report(std::ostream& out) {
    if (is_jsonl()) {
      for (std::size_t i = 0; i < lines_.size(); ++i) out << shown(lines_.at(i)) << '\n';
      return;
    }
    report::Batch batch = triage::summarise(std::move(rows_));
    for (report::TicketRow& row : batch.rows) redact(arguments_, row);
    const auto line_of = [&](const report::TicketRow& row) { return shown(lines_.at(row.position)); };
    if (arguments_.format == "json") {
      report::write_json(out, batch, line_of, failure(), DUMPDIAG_VERSION);
    } else if (arguments_.format == "csv") {
      report::write_csv(out, batch);
    } else if (arguments_.format == "html") {
      report::write_html(out, batch, line_of, DUMPDIAG_VERSION);
    } else {
      report::write_text(out, batch, text_options(arguments_), arguments_.output.empty() && isatty(STDOUT_FILENO) != 0);
    }
  }

  Exit finish() const {
    if (!arguments_.verbose && warning_count_ > kWarningsShown)
      print_warnings({{.message = fmt::format("{} more with --verbose", warning_count_ - kWarningsShown)}});
    // The report has the errors already, so this is not thrown: JSON would get a second document.
    if (const auto failed = failure()) {
      std::cerr << "dumpdiag: error: " << report::printable(failed->message) << '\n';
      return Exit::Input;
    }
    if (error_count_ > 0)
      print_warnings({{.message = fmt::format("{} of {} tickets could not be read", error_count_, count_)}});
    return has_matched_ ? Exit::Matched : Exit::Done;
  }

  Arguments arguments_;
  const TriageArguments& own_;
  triage::Settings settings_;
  std::vector<report::TicketRow> rows_;
  triage::LineStore lines_;
  std::size_t count_ = 0;
  std::size_t error_count_ = 0;
  std::size_t warning_count_ = 0;
  std::string first_error_;
  bool has_matched_ = false;
};

}  // namespace

void add_triage(Options& program, Arguments& arguments) {
  const auto own = std::make_shared<TriageArguments>();
  Options command = program.command("triage", "Rank many tickets, and group those with the same problem", [&, own] {
    try {
      return Triage(arguments, *own).run();
    } catch (const triage::BatchError& error) {
      throw parse::ReadError(error.code(), error.what());
    }
  });
  command.operands({"TICKET", "", "A folder, an archive or a file for each ticket"}, arguments.paths);
  command.list({"--from", "FILE", "Read more tickets' paths from this file, one to a line, or from -"}, own->lists);
  command.flag({"--merge", "", "Take earlier runs' JSONL files in place of tickets"}, own->merge);
  add_known(command, arguments);
  command.number({"-j,--jobs", "N", "How many tickets to examine at once (default: one for each core)"}, own->jobs, 1,
                 kMostJobs);
  command.flag({"--no-progress", "", "Show no progress bar"}, own->no_progress);
  add_input_limit(command, arguments);
  add_output(command, arguments, {"html"});
  add_formats(command, arguments, {"text", "jsonl", "json", "csv", "html"});
  command.flag({"-v,--verbose", "", "Add every warning, every problem and all of its tickets"}, arguments.verbose);
  add_color(command, arguments);
  add_redact(command, arguments);
  add_fail_on(command, arguments, /*is_batch=*/true);
  add_rule_options(command, arguments);
}

}  // namespace dumpdiag::cli
