# Writes OUTPUT, a C++ file that holds the packs and the signature scheme in the folder RULES.
include("${CMAKE_CURRENT_LIST_DIR}/../embedding.cmake")

# Sets the variable named by RESULT to a BuiltInFile for the pack at PATH in RULES.
function(as_built_in_file path result)
  as_literal("${RULES}/${path}" whole)
  file(READ "${RULES}/${path}" rules)
  # The examples come last.
  string(REGEX REPLACE ",\n  \"examples\":.*" "}" rules "${rules}")
  string(REGEX REPLACE "\n *(//[^\n]*)?" "\n" rules "${rules}")
  set(${result} "{\"rules/${path}\", ${whole}, R\"embedded(${rules})embedded\"sv}" PARENT_SCOPE)
endfunction()

file(GLOB packs RELATIVE "${RULES}" "${RULES}/*.json")
set(entries "")
foreach(pack IN LISTS packs)
  as_built_in_file("${pack}" entry)
  string(APPEND entries "    ${entry},\n")
endforeach()
as_built_in_file(signature/scheme-1.json scheme)

file(WRITE "${OUTPUT}" "#include \"dumpdiag/rules/rule_book.hpp\"
#include \"dumpdiag/rules/signature_scheme.hpp\"

namespace dumpdiag::rules {
using namespace std::string_view_literals;

std::span<const BuiltInFile> built_in_packs() {
  static constexpr BuiltInFile kFiles[] = {
${entries}  };
  return kFiles;
}

BuiltInFile signature_scheme_file() { return ${scheme}; }

}  // namespace dumpdiag::rules
")
