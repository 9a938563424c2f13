#include "report/html/ticket.hpp"

#include <algorithm>
#include <map>

#include "report/html/markup.hpp"
#include "report/json/values.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {
namespace {

const Json& stored_field(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

std::string_view stored_text(const Json& value) {
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : "";
}
std::string_view stored_text(const Json& object, const char* key) { return stored_text(stored_field(object, key)); }

std::size_t stored_count(const Json& object, const char* key) {
  const Json& value = stored_field(object, key);
  return value.is_number_unsigned() ? value.get<std::size_t>() : 0;
}

const Json& stored_list(const Json& object, const char* key) {
  static const Json none = Json::array();
  const Json& value = stored_field(object, key);
  return value.is_array() ? value : none;
}

/// `numbers` has each node's number in the list, by its id.
void write_stored_node(Markup& html, const Json& node, std::size_t number,
                       const std::map<std::string_view, std::size_t>& numbers) {
  const std::size_t threads = stored_count(node, "thread_count");
  const std::size_t size = std::max(threads, stored_count(node, "stage_size"));
  html(R"(<li class="node {}"><p class="node-title"><b class="letter">{}</b> <strong>{}</strong> )",
       stored_text(node, "activity") == "waiting" ? "waiting" : "working", number, stored_text(node, "stage"));
  html(R"(<span class="count">{}{}</span></p><p>{}</p>)", size > 1 ? fmt::format("{} of ", threads) : "",
       counted(size, "thread"), stored_text(node, "detail"));
  for (const Json& link : stored_list(node, "waits_on")) {
    const auto target = numbers.find(stored_text(link, "id"));
    if (target == numbers.end()) continue;
    html(R"(<p class="wait">waits for )");
    if (target->second == number) {
      html("a thread of this group");
    } else {
      html(R"(<b class="letter">{}</b>)", target->second);
    }
    html(R"( ({0}) <span class="proof {1}">{1}</span></p>)", stored_text(link, "kind"),
         stored_text(link, "link") == "proven" ? "proven" : "inferred");
  }
  html("</li>");
}

void write_stored_chain(Markup& html, const Json& chain) {
  if (chain.empty()) return;
  std::map<std::string_view, std::size_t> numbers;
  for (std::size_t i = 0; i < chain.size(); ++i) numbers.emplace(stored_text(chain[i], "id"), i + 1);
  html(R"(<div><h3 class="label">Wait chain</h3><ol class="nodes">)");
  for (std::size_t i = 0; i < chain.size(); ++i) write_stored_node(html, chain[i], i + 1, numbers);
  html("</ol></div>");
}

template <typename WriteItem>
void write_stored_points(Markup& html, std::string_view title, const Json& items, WriteItem write_item) {
  if (items.empty()) return;
  html(R"(<h3 class="label">{}</h3><ul class="points">)", title);
  for (const Json& item : items) write_item(item);
  html("</ul>");
}

/// The list of advice has the restart and what to avoid in it too.
std::string_view style_of_advice(const Json& verdict, std::string_view advice) {
  const auto is_it = [&](const Json& each) { return stored_text(each) == advice; };
  if (std::ranges::any_of(stored_list(verdict, "avoid"), is_it)) return "avoid";
  return advice == stored_text(verdict, "restart") ? "restart" : "do";
}

}  // namespace

void write_ticket_details(Markup& html, std::string_view line) {
  const Json ticket = Json::parse(line);
  const Json& verdict = stored_field(ticket, "verdict");
  html(R"(<div class="columns">)");
  write_stored_chain(html, stored_list(verdict, "chain"));
  html("<div>");
  write_stored_points(html, "What to do", stored_list(verdict, "advice"), [&](const Json& advice) {
    html(R"(<li class="{}">{}</li>)", style_of_advice(verdict, stored_text(advice)), stored_text(advice));
  });
  write_stored_points(html, "Evidence", stored_list(verdict, "evidence"), [&](const Json& evidence) {
    html("<li>{}", stored_text(evidence, "text"));
    if (const std::string_view source = stored_text(evidence, "source"); !source.empty())
      html(R"( <span class="place">{}:{}</span>)", source.substr(source.find_last_of("/!") + 1),
           stored_count(evidence, "line"));
    html("</li>");
  });
  write_stored_points(html, "Warnings about the input", stored_list(ticket, "warnings"),
                      [&](const Json& warning) { html("<li>{}</li>", stored_text(warning, "message")); });
  html(R"(</div></div><dl class="facts"><dt>Process</dt><dd>{}</dd>)", stored_text(verdict, "process"));
  if (const std::string_view owner = stored_text(verdict, "owner"); !owner.empty())
    html("<dt>Who acts</dt><dd>{}</dd>", owner);
  html("</dl>");
}

}  // namespace dumpdiag::report::html
