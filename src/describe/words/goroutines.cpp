#include "describe/words/goroutines.hpp"

namespace dumpdiag::describe {
namespace {

constexpr std::string_view kGoroutine = "goroutine";

void reword(Sentence& sentence) {
  sentence = sentence.with([](Piece& piece) {
    if (piece.kind != Piece::Kind::Text) return;
    for (const auto& [theirs, gos] :
         {std::pair<std::string_view, std::string_view>("thread", kGoroutine), {"Thread", "Goroutine"}}) {
      for (auto at = piece.text.find(theirs); at != std::string::npos; at = piece.text.find(theirs, at))
        piece.text.replace(at, theirs.size(), gos);
    }
  });
}

void reword(Finding& finding) {
  finding.noun = kGoroutine;
  for (Sentence* each : {&finding.headline, &finding.summary, &finding.lead, &finding.owner, &finding.restart})
    reword(*each);
  for (Sentence& each : finding.advice) reword(each);
  for (Sentence& each : finding.avoid) reword(each);
  for (Evidence& each : finding.evidence) reword(each.text);
  for (ChainNode& node : finding.chain) {
    for (Sentence* each : {&node.detail, &node.brief}) reword(*each);
  }
  for (CycleStep& step : finding.cycle) {
    for (Sentence* each : {&step.holds, &step.wants, &step.text}) reword(*each);
  }
}

}  // namespace

void speak_of_goroutines(ProcessReport& report) {
  reword(report.verdict);
  for (Finding& finding : report.findings) reword(finding);
  for (Concern& concern : report.concerns) reword(concern.text);
  for (Change& change : report.changes) reword(change.text);
  for (Evidence& note : report.harmless) reword(note.text);
}

void speak_of_goroutines(ProcessThreads& listing) { listing.noun = kGoroutine; }

}  // namespace dumpdiag::describe
