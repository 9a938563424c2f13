#include <algorithm>
#include <map>

#include "report/html/chain_layout.hpp"
#include "report/html/markup.hpp"
#include "report/html/subject.hpp"
#include "report/thread_list_text.hpp"

namespace dumpdiag::report::html {
namespace {

// In pixels. A row is as high as its text needs, so rails meet it near its top, and run on to "100%".
constexpr int kLaneWidth = 12;
constexpr int kFirstLane = 20;
constexpr int kHead = 8;
constexpr int kCorner = 6;

char letter_of(std::size_t row) { return static_cast<char>('A' + row); }
std::string_view proof_word(bool proven) { return proven ? "proven" : "inferred"; }

/// After "waits for".
std::string_view awaited_text(std::string_view kind) {
  if (kind == "monitor") return "a monitor held by";
  if (kind == "lock") return "a lock held by";
  if (kind == "queue") return "a queue drained by";
  if (kind == "resource") return "a resource in use by";
  if (kind == "load") return "a value loaded by";
  if (kind == "result") return "a result from";
  if (kind == "reply") return "a reply read by";
  if (kind == "class-init") return "a class initialiser run by";
  return "a signal from";
}

/// One row's piece of a rail on the left, where the rows begin at `edge`. The style mirrors those on the right.
void write_rail(Markup& html, const Rail& rail, std::size_t row, int edge) {
  if (row < rail.top || row > rail.bottom) return;
  const int x = edge - kFirstLane - kLaneWidth * static_cast<int>(rail.lane);
  // Where lines reach and leave a row. A rail that loops back to its own row has to leave below where it arrives.
  const int in = rail.proven ? 16 : 28;
  const int out = rail.proven ? 44 : 54;
  const bool is_source = std::ranges::count(rail.sources, row) > 0;
  const bool is_target = row == rail.target;
  const int first = is_target ? in : out;
  const int last = is_source ? out : in;

  html(R"(<g class="{}">)", proof_word(rail.proven));
  html(R"(<line x1="{0}" x2="{0}" y1="{1}" y2="{2}"/>)", x, row == rail.top ? first + kCorner : 0,
       row == rail.bottom ? std::to_string(last - kCorner) : "100%");
  // Drawn from the row outwards, so that dashes which overlap stay dashes.
  const auto write_branch = [&](int y, int end, bool from_above) {
    const int turn = from_above ? -kCorner : kCorner;
    html(R"(<path d="M{4} {2}H{3}Q{0} {2} {0} {1}"/>)", x, y + turn, y, x + kCorner, end);
  };
  if (is_source) write_branch(out, edge, row >= rail.target);
  if (is_target) {
    write_branch(in, edge - kHead, row > rail.top);
    html(R"(<path class="head" d="M{} {}l-{} -4v8z"/>)", edge - 1, in, kHead);
  }
  html("</g>");
}

void write_rails(Markup& html, const std::vector<Rail>& rails, std::size_t row, std::string_view side) {
  if (rails.empty()) return;
  const int width = kFirstLane + 2 + kLaneWidth * static_cast<int>(std::ranges::max(rails, {}, &Rail::lane).lane);
  html(R"(<svg class="rails {}" width="{}" height="1" aria-hidden="true">)", side, width);
  for (const Rail& rail : rails) write_rail(html, rail, row, width);
  html("</svg>");
}

/// `arrows` leave one row, and are of one kind and proof.
void write_wait_text(Markup& html, const ChainLayout& layout, const std::vector<Arrow>& arrows) {
  const describe::ChainLink& link = *arrows.front().link;
  html("waits for {}", awaited_text(link.kind));
  for (const Arrow& arrow : arrows) {
    if (arrow.from == arrow.to) {
      html(" {}", layout.rows[arrow.from]->thread_count > 1 ? "one of these threads" : "this same thread");
    } else {
      html(R"( <b class="letter">{}</b>)", letter_of(arrow.to));
    }
  }
  html(R"( <span class="proof {0}">{0}</span>)", proof_word(link.proven));
}

void write_arrow_down(Markup& html, bool proven) {
  html(R"(<svg width="16" height="40" aria-hidden="true"><g class="{}"><path d="M8 0V31"/>)"
       R"(<path class="head" d="M8 39l-4 -8h8z"/></g></svg>)",
       proof_word(proven));
}

void write_node(Markup& html, const Subject& subject, const ChainLayout& layout, std::size_t row, bool is_culprit) {
  const describe::ChainNode& node = *layout.rows[row];
  html(R"(<div class="node {}"><p class="node-title"><b class="letter">{}</b> <strong>)",
       is_culprit ? "culprit" : model::word(node.activity), letter_of(row));
  write_link(html, subject, subject.route_to(node), node.thread.empty() ? node.stage : node.thread);
  html("</strong>");
  if (is_culprit) html(R"( <span class="tag culprit">culprit</span>)");
  const std::string size = counted(std::max(node.stage_size, node.thread_count), subject.listing().noun);
  html(R"( <span class="count">{}</span></p><p>{}</p>)",
       node.stage_size > 1 ? fmt::format("{} of {}", node.thread_count, size) : size, node.detail);
  // A straight arrow has its words beside it, and those on rails have theirs here.
  std::map<std::pair<std::string_view, bool>, std::vector<Arrow>> alike;
  for (const Arrow& arrow : layout.arrows) {
    if (arrow.from == row && !arrow.is_straight()) alike[{arrow.link->kind, arrow.link->proven}].push_back(arrow);
  }
  for (auto& [kind, arrows] : alike) {
    std::ranges::sort(arrows, {}, &Arrow::to);
    html(R"(<p class="wait">)");
    write_wait_text(html, layout, arrows);
    html("</p>");
  }
  html("</div>");
}

/// What a chain ends in when no thread is there; empty if one is.
std::string_view dead_end_text(const describe::Finding& finding) {
  if (finding.cause == model::Cause::Leak) return "No thread is using what they wait for, so none will give it back";
  return finding.cause == model::Cause::MissingConsumer ? "No thread drains this queue" : "";
}

void write_row(Markup& html, const Subject& subject, const ChainLayout& layout, std::size_t row,
               std::string_view dead_end) {
  html("<li>");
  write_rails(html, layout.down, row, "left");
  html(R"(<div class="step">)");
  write_node(html, subject, layout, row, layout.rows[row]->is_root && dead_end.empty());
  const auto straight =
      std::ranges::find_if(layout.arrows, [&](const Arrow& arrow) { return arrow.from == row && arrow.is_straight(); });
  if (straight != layout.arrows.end()) {
    html(R"(<p class="arrow">)");
    write_arrow_down(html, straight->link->proven);
    html(R"(<span class="wait">)");
    write_wait_text(html, layout, {*straight});
    html("</span></p>");
  } else if (row + 1 < layout.rows.size()) {
    html(R"(<div class="gap"></div>)");
  } else if (!dead_end.empty()) {
    html(R"(<p class="arrow">)");
    write_arrow_down(html, false);
    html(R"(<span class="wait">waits in vain <span class="proof inferred">inferred</span></span></p>)");
    html(R"(<p class="node nobody culprit">{}</p>)", dead_end);
  }
  html("</div>");
  write_rails(html, layout.up, row, "right");
  html("</li>\n");
}

}  // namespace

void write_chain(Markup& html, const Subject& subject, const describe::Finding& finding) {
  const ChainLayout layout = lay_out(finding.chain);
  const std::string_view dead_end = dead_end_text(finding);
  if (subject.report().dumps.size() > 1)
    html(R"(<p class="note">As {} has it.</p>)", subject.places().file(finding.chain.back().place));
  if (layout.left_out > 0)
    html(R"(<p class="note">Not drawn: {} of threads, further from the culprits.</p>)",
         counted(layout.left_out, "more group"));
  html("<ol class=\"chain\">\n");
  for (std::size_t row = 0; row < layout.rows.size(); ++row) write_row(html, subject, layout, row, dead_end);
  html("</ol>\n");
  if (layout.arrows.empty() && dead_end.empty()) return;
  html(R"(<p class="legend">)");
  for (const bool proven : {true, false}) {
    html(R"(<span><svg width="26" height="8" aria-hidden="true"><g class="{0}"><path d="M0 4H26"/></g></svg> )"
         "{0}: {1}</span>",
         proof_word(proven), proven ? "the dump names the owner" : "worked out from the stacks");
  }
  html("</p>\n");
}

}  // namespace dumpdiag::report::html
