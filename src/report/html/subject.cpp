#include "report/html/subject.hpp"

#include <algorithm>

#include "report/html/markup.hpp"

namespace dumpdiag::report::html {

Subject::Subject(std::size_t number, const describe::ProcessReport& report, const describe::ProcessThreads& listing)
    : id_(fmt::format("p{}", number)), report_(&report), listing_(&listing), places_(report) {
  for (std::uint32_t thread = 0; thread < listing.threads.size(); ++thread) {
    for (const describe::Appearance& seen : listing.threads[thread].appearances)
      entries_.push_back({listing.dumps[seen.dump].place.source, seen.line, seen.group, thread});
  }
  std::ranges::sort(entries_);
  for (std::size_t stage = 0; stage < listing.stages.size(); ++stage) stages_.emplace(listing.stages[stage], stage);
}

std::string Subject::route_to(const describe::Place& place) const {
  const auto place_of = [](const Entry& entry) { return std::pair(entry.source, entry.line); };
  const auto found =
      std::ranges::equal_range(entries_, std::pair(std::string_view(place.source), place.line), {}, place_of);
  // A dump in JSON may have all its threads on one line.
  if (found.empty() || found.front().group != found.back().group) return "";
  const Entry& entry = found.front();
  return fmt::format("g{}{}", entry.group + 1, found.size() == 1 ? fmt::format("-t{}", entry.thread + 1) : "");
}

std::string Subject::route_to(const describe::ChainNode& node) const {
  std::string route = route_to(node.place);
  if (node.thread_count > 1) route = route.substr(0, route.find('-'));
  return route.empty() ? route_to_stage(node.stage) : route;
}

std::string Subject::route_to_stage(std::string_view name) const {
  const auto found = stages_.find(name);
  return found == stages_.end() ? "" : fmt::format("s{}", found->second + 1);
}

void write_link(Markup& html, const Subject& subject, std::string_view route, std::string_view text) {
  if (route.empty()) {
    html("{}", text);
  } else {
    html(R"(<a href="#{}-threads" data-route="{}">{}</a>)", subject.id(), route, text);
  }
}

void write_place(Markup& html, const Subject& subject, const describe::Place& place) {
  html(R"( <span class="place">)");
  write_link(html, subject, subject.route_to(place), subject.places().text(place));
  html("</span>");
}

}  // namespace dumpdiag::report::html
