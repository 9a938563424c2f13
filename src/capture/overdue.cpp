#include "capture/overdue.hpp"

#include <fmt/format.h>

#include <list>

#include "capture/dumper.hpp"
#include "capture/folder.hpp"

namespace dumpdiag::capture {
namespace {

/// A parallel build can have hundreds, and a debugger takes a second for each.
constexpr std::size_t kMostProcesses = 32;

struct Subject {
  Subject(Plan common, const Listed& member, const std::string& in, const Interrupts& interrupts, Capture& capture)
      : plan(with_pid(std::move(common), member.pid)),
        dumper(plan, interrupts, capture.warnings, true),
        folder(fmt::format("{}/{}-{}", in, member.pid, plain(member.name))) {}

  static Plan with_pid(Plan plan, pid_t pid) {
    plan.pid = pid;
    return plan;
  }
  static std::string plain(std::string name) {
    std::ranges::replace_if(name, [](char c) { return c == '/' || c == ' ' || c == '!'; }, '_');
    return name;
  }

  Plan plan;
  Dumper dumper;
  Folder folder;
  std::vector<std::string> files{};
  bool goes_on = true;
};

/// A step that ends by itself meanwhile was not the one that hung.
void warn_unless_ended(const CaptureError& failure, Capture& capture) {
  const std::string_view code = failure.code();
  if (code != "process-ended" && code != "no-process") capture.warnings.push_back({failure.code(), failure.what()});
}

void find_subjects(const Descendants& family, const Plan& plan, const Interrupts& interrupts, Capture& capture,
                   std::list<Subject>& subjects) {
  const std::vector<Listed> members = family.members();
  // Children first, since they are where the work is.
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    if (subjects.size() == kMostProcesses) {
      capture.warnings.push_back({"many-processes", fmt::format("only {} of the command's {} processes are captured",
                                                                kMostProcesses, members.size())});
      return;
    }
    try {
      if (!only_awaits_child(find_process(member->pid)))
        subjects.emplace_back(plan, *member, capture.folder, interrupts, capture);
    } catch (const CaptureError& failure) {
      warn_unless_ended(failure, capture);
    }
  }
}

void take_round(std::list<Subject>& subjects, Capture& capture) {
  for (Subject& subject : subjects) {
    if (!std::exchange(subject.goes_on, false)) continue;
    try {
      const TakenDump shot = subject.dumper.take(subject.plan.lock_owners);
      subject.files.push_back(subject.folder.add(shot.text));
      subject.goes_on = !shot.is_last;
    } catch (const CaptureError& failure) {
      warn_unless_ended(failure, capture);
    }
  }
}

}  // namespace

Capture capture_overdue(const Descendants& family, const Plan& plan, const Progress& progress) {
  Capture capture{.folder = plan.folder.empty() ? new_folder_name("run") : plan.folder};
  const Interrupts interrupts;
  std::optional<Folder> folder;
  std::list<Subject> subjects;
  try {
    folder.emplace(capture.folder);
    find_subjects(family, plan, interrupts, capture, subjects);
    for (const Subject& subject : subjects)
      progress(fmt::format("capturing {} into {}", subject.dumper.process().title(), subject.folder.path()));
    for (std::size_t round = 0; round < plan.count && std::ranges::any_of(subjects, &Subject::goes_on); ++round) {
      if (round > 0) interrupts.sleep(plan.interval);
      take_round(subjects, capture);
    }
  } catch (const Interrupted& interrupted) {
    capture.signal = interrupted.signal;
  } catch (const CaptureError& failure) {
    capture.warnings.push_back({failure.code(), failure.what()});
  }
  for (const Subject& subject : subjects)
    capture.files.insert(capture.files.end(), subject.files.begin(), subject.files.end());
  return capture;
}

}  // namespace dumpdiag::capture
