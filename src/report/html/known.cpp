#include "report/html/markup.hpp"
#include "report/html/subject.hpp"

namespace dumpdiag::report::html {

// A known-signatures file is passed around too, and "javascript:" is no place to send a reader.
void write_known(Markup& html, const std::optional<describe::Known>& known) {
  if (!known) return;
  html(R"(<p class="known"><span class="tag">known</span> {} )", known->note);
  if (known->link.starts_with("https://") || known->link.starts_with("http://")) {
    html(R"(<a href="{0}" rel="noreferrer">{0}</a>)", known->link);
  } else {
    html("{}", known->link);
  }
  if (!known->match.empty()) html(R"( <span class="note">{}</span>)", known->match);
  html("</p>");
}

}  // namespace dumpdiag::report::html
