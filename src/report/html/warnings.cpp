#include "report/html/warnings.hpp"

#include <algorithm>
#include <set>

#include "report/html/markup.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {

InputWarnings::InputWarnings(const describe::Report& report) : all_(report.warnings), places_(report) {
  for (const describe::ProcessReport& process : report.processes) {
    for (const describe::DumpReport& dump : process.dumps) by_file_.try_emplace(dump.place.source);
  }
  for (const model::Warning& warning : all_) {
    const auto file = by_file_.find(warning.source);
    (file == by_file_.end() ? general_ : file->second).push_back(&warning);
  }
}

void InputWarnings::write_beside(Markup& html, const describe::ProcessReport& process) {
  // More would push the chain and the advice off the first screen.
  constexpr std::size_t kMostBeside = 3;
  std::vector<const model::Warning*> warnings;
  std::set<std::string_view> files;
  for (const describe::DumpReport& dump : process.dumps) {
    if (files.insert(dump.place.source).second)
      std::ranges::copy(by_file_.at(dump.place.source), std::back_inserter(warnings));
  }
  std::ranges::copy(general_, std::back_inserter(warnings));
  if (warnings.empty()) return;

  html(R"(<div class="warnings inconclusive"><p><strong>{} about the input</strong>)",
       counted(warnings.size(), "warning"));
  if (warnings.size() > kMostBeside) {
    html(R"( <a href="#warnings">See all</a>)");
    warnings.resize(kMostBeside);
    has_rest_ = true;
  }
  html(R"(</p><ul class="points">)");
  for (const model::Warning* warning : warnings) html("<li>{}</li>", places_.without_folder(warning->message));
  html("</ul></div>\n");
}

void InputWarnings::write_rest(Markup& html) const {
  if (!has_rest_) return;
  html(R"(<section id="warnings"><h2>{} about the input</h2><div class="card"><ul class="points">)",
       counted(all_.size(), "warning"));
  for (const model::Warning& warning : all_) html("<li>{}</li>\n", warning.message);
  html("</ul></div></section>\n");
}

}  // namespace dumpdiag::report::html
