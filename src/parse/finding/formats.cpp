#include "parse/format.hpp"

namespace dumpdiag::parse {

// Each is defined in the namespace and the file of its name. Where two accept a line, the earlier one
// gets it.
#define DUMPDIAG_FORMATS(FORMAT) \
  FORMAT(capture_record)         \
  FORMAT(gdb)                    \
  FORMAT(eu_stack)               \
  FORMAT(lldb)                   \
  FORMAT(pt_pmp)                 \
  FORMAT(go_traceback)           \
  FORMAT(go_counted)             \
  FORMAT(refused_attach)         \
  FORMAT(javacore)               \
  FORMAT(jrockit)                \
  FORMAT(named_stacks)           \
  FORMAT(hotspot)                \
  FORMAT(serviceability_agent)   \
  FORMAT(dump_to_file)           \
  FORMAT(dump_to_file_json)      \
  FORMAT(thread_list_json)       \
  FORMAT(hot_threads)            \
  FORMAT(weblogic_console)       \
  FORMAT(labelled)               \
  FORMAT(cpu_table)              \
  FORMAT(mxbean)

#define DUMPDIAG_DECLARE(name) \
  namespace name {             \
  Format format();             \
  }
#define DUMPDIAG_MAKE(name) name::format(),

DUMPDIAG_FORMATS(DUMPDIAG_DECLARE)

std::span<const Format> formats() {
  static const std::vector<Format> all{DUMPDIAG_FORMATS(DUMPDIAG_MAKE)};
  return all;
}

}  // namespace dumpdiag::parse
