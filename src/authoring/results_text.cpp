#include <fmt/format.h>

#include "dumpdiag/authoring/output.hpp"
#include "report/text/page.hpp"

namespace dumpdiag::authoring {

using report::Style;

void write_text(std::ostream& out, const std::vector<Checked>& packs, const report::TextOptions& options) {
  report::Page page(out, options);
  for (const auto& [pack, warnings] : packs) {
    page.add("ok", Style::Green).add(fmt::format("  {} ({})", pack->file, pack->name)).end();
    for (const auto& warning : warnings) page.add("    warning: ", Style::Yellow).wrap(warning).end();
  }
}

void write_text(std::ostream& out, const std::vector<Trial>& trials, const report::TextOptions& options) {
  report::Page page(out, options);
  std::size_t total = 0;
  std::size_t failed = 0;
  for (const Trial& trial : trials) {
    total += trial.examples.size();
    failed += trial.failed();
    if (trial.examples.empty()) {
      page.add("none  ", Style::Yellow).add(trial.pack + ": it has no examples").end();
    } else if (!options.verbose && trial.failed() == 0) {
      page.add("ok    ", Style::Green).add(fmt::format("{}: {} passed", trial.pack, trial.examples.size())).end();
    }
    for (const auto& [title, failures] : trial.examples) {
      if (failures.empty() && !options.verbose) continue;
      page.add(failures.empty() ? "ok    " : "FAIL  ", failures.empty() ? Style::Green : Style::Red);
      page.wrap(fmt::format("{}: {}", trial.pack, title)).end();
      for (const auto& failure : failures) page.add("        ").wrap(failure).end();
    }
  }
  page.add(fmt::format("{} passed, {} failed", total - failed, failed), Style::Bold).end();
}

}  // namespace dumpdiag::authoring
