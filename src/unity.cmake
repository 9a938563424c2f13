# Most of a file's compile time goes to the headers that it includes and the templates that it instantiates, so the
# files of a folder, with those of the folders in it, are compiled as one unit.
option(DUMPDIAG_UNITY "Compile the files of each folder as one unit, with precompiled headers" ON)

# Groups the sources of TARGET by their outermost folder. Generated files, the files after EXCEPT, and those with options of their
# own are compiled singly.
function(compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DUMPDIAG_UNITY} UNITY_BUILD_MODE GROUP)
  set_property(TARGET ${target} PROPERTY UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # GCC stops inlining once a large unit has grown by 40%, which costs the parsers an eighth more instructions.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(is_generated ${source} GENERATED)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    if(NOT is_generated AND NOT path IN_LIST arg_EXCEPT)
      string(REGEX MATCH "^[^/]*/" folder "${path}")
      string(REPLACE "/" "" folder "${folder}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()

# Compiles the units of these folders of TARGET at -O1 in a release, in about half the time. It suits code that has
# little of the run time.
function(optimise_less target)
  foreach(folder IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# Precompiles the headers that most units use, and any that follow TARGET. Add only what most of the target's units
# use: nlohmann/json costs a unit that does not use it as much as the rest saves.
function(precompile_common_headers target)
  if(DUMPDIAG_UNITY)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory>
      <optional> <ranges> <set> <span> <sstream> <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()
