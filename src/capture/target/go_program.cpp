#include <fstream>

#include "capture/target/process.hpp"

namespace dumpdiag::capture {

// Go's linker puts a note with its build id just after the program's headers, and stripping leaves it there.
bool is_go_program(const Process& process) {
  constexpr std::streamsize kHeaderBytes = 8192;
  // Its type, 4, and its name.
  constexpr std::string_view kNote("\4\0\0\0Go\0\0", 8);
  std::string start(kHeaderBytes, '\0');
  std::ifstream(process.path("exe"), std::ios::binary).read(start.data(), kHeaderBytes);
  return start.find(kNote) != std::string::npos;
}

}  // namespace dumpdiag::capture
