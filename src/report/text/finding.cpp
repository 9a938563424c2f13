#include "report/text/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace dumpdiag::report {
namespace {

using describe::ChainNode;
using describe::Finding;
using describe::Piece;
using describe::Sentence;

constexpr std::size_t kLabelWidth = 10;
constexpr std::size_t kWidestStage = 40;
/// Where room is short, a stage's name gives way down to this, which still tells pools apart.
constexpr std::size_t kNarrowestStage = 20;
/// Sooner than shorten a stage's name, a row's detail is wrapped to this.
constexpr std::size_t kWrappedDetail = 30;
/// With less room than this beside the counts, a row's detail goes under it.
constexpr std::size_t kNarrowestDetail = 24;
/// With its quotes and a comma, a word of this width fits beside a label on 80 columns.
constexpr std::size_t kWidestWord = 67;
constexpr std::string_view kWholeNames = "whole names";

std::string upper_case(std::string_view word) {
  std::string text(word);
  for (char& letter : text) letter = static_cast<char>(letter - 'a' + 'A');
  return text;
}

/// It is the stage's name that gives way, since the end of a headline has the cause.
std::string headline_within(const Finding& finding, std::size_t width) {
  const std::size_t excess = width_of(finding.headline.plain()) - std::min(width, width_of(finding.headline.plain()));
  return finding.headline.with([&](Piece& piece) {
    const std::size_t whole = width_of(piece.text);
    if (piece.kind == Piece::Kind::Stage)
      piece.text = shortened(piece.text, std::max(whole - std::min(excess, whole), kNarrowestStage));
  });
}

/// "blocked on a full queue" says more than what would be left of both that and the function that it is in.
std::string detail_within(const ChainNode& row, std::size_t width) {
  return shortened((width_of(row.detail.plain()) > width ? row.brief : row.detail).plain(), width);
}

const std::string& title_of(const ChainNode& row) { return row.thread.empty() ? row.stage : row.thread; }

/// The widths of the chain's columns.
struct Columns {
  std::size_t stage = 0;
  std::size_t count = 0;
  std::size_t size = 0;
  std::size_t detail = 0;

  std::string counts(const ChainNode& row) const {
    return fmt::format("  {:>{}} of {:<{}}", row.thread_count, count, row.stage_size, size);
  }
};

Columns columns_for(const std::vector<ChainNode>& rows, std::size_t width) {
  constexpr std::size_t kMargins = std::string_view("  > ").size() + 2;
  Columns columns;
  for (const ChainNode& row : rows) {
    columns.stage = std::max(columns.stage, std::min(width_of(printable(title_of(row))), kWidestStage));
    columns.count = std::max(columns.count, std::to_string(row.thread_count).size());
    columns.size = std::max(columns.size, std::to_string(row.stage_size).size());
    columns.detail = std::max(columns.detail, width_of(printable(row.detail.plain())));
  }
  const std::size_t room = width - std::min(kMargins + columns.counts(rows.front()).size(), width);
  columns.stage =
      std::min(columns.stage, std::max(room - std::min({columns.detail, kWrappedDetail, room}), kNarrowestStage));
  columns.detail = room - std::min(columns.stage, room);
  return columns;
}

}  // namespace

void FindingText::write_verdict(const Finding& finding) {
  page_.add(upper_case(model::word(finding.status)), style_of(finding.status)).add("  ");
  const std::string confidence = fmt::format("confidence: {}", model::word(finding.confidence));
  const std::string headline = headline_within(finding, page_.room());
  // On a line of its own, the confidence sets the summary off as well as a blank line does.
  const bool shares_line = width_of(printable(headline)) + 2 + confidence.size() <= page_.room();
  page_.wrap(headline, Style::Bold);
  if (!shares_line) page_.end();
  page_.end_with(confidence, Style::Plain);
  if (shares_line) write_gap();
  page_.wrap(with_short_names(finding.lead).plain()).end();
}

void FindingText::write(const Finding& finding, const describe::ProcessReport* process) {
  write_verdict(finding);
  write_chain(finding.chain);
  write_gap();
  if (finding.known) label("Known").wrap(known_text(*finding.known), Style::Bold).end();
  if (process != nullptr) write_strip(*process);
  write_thread(finding);
  write_cycle(finding);
  if (finding.where) write_where(*finding.where);
  write_notes("Evidence", finding.evidence, extent_.evidence);
  omit("evidence", finding.evidence.size() > extent_.evidence);
  if (!finding.owner.empty()) label("Who acts").wrap(finding.owner.plain()).end();
  write_sentences("Advice", finding.advice, extent_.advice);
  if (!finding.restart.empty()) label("Restart").wrap(finding.restart.plain()).end();
  write_sentences("Avoid", finding.avoid, extent_.avoid);
}

void FindingText::write_others(std::span<const Finding> findings) {
  omit("other findings", !findings.empty());
  for (const Finding& finding : findings.first(std::min(findings.size(), extent_.others))) {
    label(&finding == findings.data() ? "Also" : "");
    const bool is_partial = finding.span && (finding.span->first > 1 || !finding.span->is_ongoing);
    const std::string grade = fmt::format(" ({}{} confidence)", is_partial ? span_text(*finding.span) + "; " : "",
                                          model::word(finding.confidence));
    page_.wrap(headline_within(finding, page_.room() - std::min(grade.size(), page_.room())) + grade).end();
    if (finding.known) label("").wrap("Known: " + known_text(*finding.known)).end();
  }
}

void FindingText::write_concerns(std::span<const describe::Evidence> notes) {
  write_notes("Concern", notes, extent_.concerns);
  omit("concerns", notes.size() > extent_.concerns);
}

void FindingText::write_changes(std::span<const describe::Evidence> notes) {
  write_notes("Changed", notes, extent_.changes);
  omit("changes", notes.size() > extent_.changes);
}

void FindingText::write_harmless(std::span<const describe::Evidence> notes) {
  write_notes("Harmless", notes, extent_.harmless);
  omit("what is harmless", notes.size() > extent_.harmless);
}

void FindingText::write_omissions() {
  if (omitted_.empty()) return;
  page_.wrap(fmt::format("More with --verbose: {}.", joined(omitted_, ", ")), Style::Dim).end();
}

Page& FindingText::label(std::string_view text) {
  if (!text.empty()) page_.add(text, Style::Bold);
  return page_.add(std::string(kLabelWidth - std::min(text.size(), kLabelWidth - 1), ' '));
}

void FindingText::write_chain(const std::vector<ChainNode>& chain) {
  auto rows = chain;
  if (rows.empty()) return;
  write_gap();
  // The line that counts the rest takes a row's place.
  if (rows.size() > extent_.rows) {
    const std::size_t all = rows.size();
    const std::size_t threads = keep_main_rows(rows, extent_.rows - 1);
    page_.add("    ").wrap(fmt::format("({} more in {} groups)", threads, all - rows.size()), Style::Dim).end();
    omit("chain");
  }
  const Columns columns = columns_for(rows, page_.width());
  for (const ChainNode& row : rows) {
    const Style style = row.is_root ? Style::Bold : Style::Plain;
    std::string counts = columns.counts(row);
    const bool is_stacked = columns.detail < kNarrowestDetail;
    if (is_stacked) counts.erase(counts.find_last_not_of(' ') + 1);
    page_.add(fmt::format("  {} {}{}", row.is_root ? '>' : ' ', fitted(title_of(row), columns.stage), counts), style);
    if (is_stacked) page_.end();
    page_.add(is_stacked ? "      " : "  ");
    page_.wrap(extent_.row_lines > 1 ? row.detail.plain() : detail_within(row, page_.room()), style).end();
  }
}

void FindingText::write_cycle(const Finding& finding) {
  const auto steps = all_evidence(finding);
  write_notes("Cycle", std::span(steps).first(finding.cycle.size()), extent_.cycle);
  omit("the whole cycle", finding.cycle.size() > extent_.cycle);
}

void FindingText::write_strip(const describe::ProcessReport& process) {
  const auto strip = strip_of(process, page_.width() - std::min(kLabelWidth, page_.width()));
  if (!strip) return;
  label("Dumps").add(strip->marks);
  if (strip->key.size() + 2 <= page_.room()) {
    page_.add("  ");
  } else {
    page_.end();
    label("");
  }
  page_.wrap(strip->key, Style::Dim).end();
}

/// The name to search the dump for, where the summary has only a pack's label or a shortened name.
void FindingText::write_thread(const Finding& finding) {
  if (finding.culprits.size() != 1 || finding.culprits.front().threads.size() != 1) return;
  const std::string& name = finding.culprits.front().threads.front().name;
  if (with_short_names(finding.lead).has(Piece::Kind::Thread, printable(name))) return;
  omit(kWholeNames, extent_.thread_lines == 0);
  if (extent_.thread_lines == 0) return;
  label(as_title(finding.noun));
  const bool is_cut = (width_of(printable(name)) - 1) / std::max<std::size_t>(page_.room(), 1) >= extent_.thread_lines;
  omit(kWholeNames, is_cut);
  page_.wrap(is_cut ? shortened(name, page_.room()) : name).end();
}

void FindingText::write_where(const describe::Where& where) {
  const std::string place = places_.text(where.place);
  label("Where");
  const bool has_room = width_of(short_frame(where.frame, true)) + 2 + width_of(place) <= page_.room();
  page_.wrap(short_frame(where.frame, has_room || with_places_)).end_with(place);
  if (where.caller && extent_.callers > 0) label("").wrap("under " + short_frame(*where.caller, with_places_)).end();
}

void FindingText::write_notes(std::string_view title, std::span<const describe::Evidence> notes, std::size_t most) {
  for (const describe::Evidence& note : notes.first(std::min(notes.size(), most))) {
    label(&note == notes.data() ? title : "").wrap(with_short_names(note.text).plain());
    if (with_places_ && note.place) {
      page_.end_with(places_.text(*note.place));
    } else {
      page_.end();
    }
  }
}

void FindingText::write_sentences(std::string_view title, std::span<const Sentence> sentences, std::size_t most) {
  omit("advice", sentences.size() > most);
  for (const Sentence& sentence : sentences.first(std::min(sentences.size(), most)))
    label(&sentence == sentences.data() ? title : "").wrap(with_short_names(sentence).plain()).end();
}

void FindingText::write_gap() {
  if (extent_.blank_lines > 0) page_.end();
}

void FindingText::omit(std::string_view what, bool does_omit) {
  if (does_omit && std::ranges::count(omitted_, what) == 0) omitted_.push_back(what);
}

Sentence FindingText::with_short_names(const Sentence& sentence) {
  return sentence.with([&](Piece& piece) {
    if (model::is_one_of(piece.kind, Piece::Kind::Text, Piece::Kind::Setting, Piece::Kind::Lock)) return;
    // One word would otherwise be both shortened and broken.
    const bool is_word = piece.text.find(' ') == std::string::npos && extent_.name_width != Extent::kAll;
    std::string cut = shortened(piece.text, is_word ? std::min(extent_.name_width, kWidestWord) : extent_.name_width);
    omit(kWholeNames, cut != printable(piece.text));
    piece.text = std::move(cut);
  });
}

}  // namespace dumpdiag::report
