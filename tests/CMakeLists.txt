find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(dumpdiag_tests ${test_sources})
add_dependencies(dumpdiag_tests dumpdiag)
target_include_directories(dumpdiag_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(dumpdiag_tests PRIVATE dumpdiag_library Catch2::Catch2 dumpdiag_dependencies)
target_compile_definitions(dumpdiag_tests PRIVATE DUMPDIAG_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
set_property(SOURCE support/program.cpp PROPERTY COMPILE_DEFINITIONS DUMPDIAG_PROGRAM="$<TARGET_FILE:dumpdiag>"
                                                                     DUMPDIAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test code triples its build time and gains nothing.
target_compile_options(dumpdiag_tests PRIVATE -O0)
# main.cpp has Catch2 2 define itself.
compile_by_folder(dumpdiag_tests EXCEPT support/main.cpp)
set_property(SOURCE support/main.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
precompile_common_headers(dumpdiag_tests <nlohmann/json.hpp> support/catch.hpp)
# clang-tidy looks for its settings above the file that it is given, and a folder's unit is in the build tree.
configure_file(.clang-tidy .clang-tidy COPYONLY)

if(DUMPDIAG_FUZZ)
  add_executable(dumpdiag_fuzz EXCLUDE_FROM_ALL fuzz/entry.cpp fuzz/targets.cpp)
  target_include_directories(dumpdiag_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(dumpdiag_fuzz PRIVATE dumpdiag_library nlohmann_json::nlohmann_json)
  target_link_options(dumpdiag_fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_test(NAME tests COMMAND dumpdiag_tests)
