file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources})

file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.json)
set(built_in_rules ${CMAKE_CURRENT_BINARY_DIR}/built_in_rules.cpp)
add_custom_command(
  OUTPUT ${built_in_rules}
  COMMAND ${CMAKE_COMMAND} -DRULES=${PROJECT_SOURCE_DIR}/rules -DOUTPUT=${built_in_rules} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/rules/embed.cmake
  DEPENDS ${rule_files} ${PROJECT_SOURCE_DIR}/rules rules/embed.cmake embedding.cmake
  VERBATIM)

set(assets ${CMAKE_CURRENT_SOURCE_DIR}/report/html/assets)
file(GLOB asset_files CONFIGURE_DEPENDS ${assets}/*)
set(built_in_assets ${CMAKE_CURRENT_BINARY_DIR}/built_in_assets.cpp)
add_custom_command(
  OUTPUT ${built_in_assets}
  COMMAND ${CMAKE_COMMAND} -DASSETS=${assets} -DOUTPUT=${built_in_assets} -P
          ${CMAKE_CURRENT_SOURCE_DIR}/report/html/embed.cmake
  DEPENDS ${asset_files} ${assets} report/html/embed.cmake embedding.cmake
  VERBATIM)

add_library(dumpdiag_library STATIC ${library_sources} ${built_in_rules} ${built_in_assets})
target_include_directories(dumpdiag_library PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dumpdiag_library PRIVATE dumpdiag_dependencies)
if(DUMPDIAG_FUZZ)
  target_compile_options(dumpdiag_library PRIVATE -fsanitize=fuzzer-no-link)
endif()
set_source_files_properties(parse/native/demangle.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${IBERTY_INCLUDE_DIR}")
compile_by_folder(dumpdiag_library)
optimise_less(dumpdiag_library authoring capture describe redact report triage)
precompile_common_headers(dumpdiag_library)

add_executable(dumpdiag ${cli_sources})
target_include_directories(dumpdiag PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dumpdiag PRIVATE dumpdiag_library CLI11::CLI11 dumpdiag_dependencies)
target_compile_definitions(dumpdiag PRIVATE DUMPDIAG_VERSION="${PROJECT_VERSION}")
set_target_properties(dumpdiag PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 takes longer to compile than all the commands together, and twice as long at -O2. It runs once.
set_source_files_properties(cli/common/options.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
compile_by_folder(dumpdiag EXCEPT cli/common/options.cpp)
optimise_less(dumpdiag cli)
