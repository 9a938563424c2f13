#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/common/exit.hpp"

namespace CLI {
class App;
}

namespace dumpdiag::cli {

/// What the help says of an option or an operand.
struct Help {
  std::string names{};  ///< "-o,--output", or "PATH" for an operand
  std::string value{};  ///< what to call its value, unless it has choices
  std::string text{};
};

/// The options of the program or of one command. It keeps CLI11, which is slow to compile, in one file. A variable
/// that an option fills must outlive `run`.
class Options {
 public:
  using Choices = std::vector<std::string_view>;
  using Take = std::function<void(const std::string&)>;

  Options(const std::string& about, const std::string& version, const std::string& footer);

  /// Adds a command. One that only groups others has no `action`.
  Options command(const std::string& name, const std::string& about, std::function<Exit()> action = {});

  void flag(const Help& help, bool& value);
  /// A flag that stands for a choice of the option `of`, and cannot be given with it.
  void shorthand(const Help& help, const std::string& of, std::function<void()> take);
  void text(const Help& help, std::string& value, const Choices& choices = {});
  /// `take` may throw `std::invalid_argument` with the reason.
  void value(const Help& help, Take take, const Choices& choices = {});
  void number(const Help& help, std::uint64_t& value, std::uint64_t least, std::uint64_t most);
  /// A number of bytes, such as 20GB.
  void size(const Help& help, std::uint64_t& value);
  /// It may be repeated, and takes one value each time so that it leaves the operands after it alone.
  void list(const Help& help, std::vector<std::string>& values);
  /// The same with choices, which may also be separated by commas.
  void words(const Help& help, Take take, const Choices& choices);
  void operands(const Help& help, std::vector<std::string>& values);
  /// Makes the option or operand of this name obligatory.
  void require(const std::string& name);

  /// Reads the command line, and runs its command or prints the help. Wrong usage calls `on_misuse`, and then throws
  /// `Failure`.
  Exit run(std::span<const char* const> words, const std::function<void()>& on_misuse);

 private:
  struct Program;
  Options(std::shared_ptr<Program> program, CLI::App* app) : program_(std::move(program)), app_(app) {}

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

}  // namespace dumpdiag::cli
