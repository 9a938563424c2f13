# Most of a file's compile time goes to the headers that it includes and the templates that it instantiates, so the
# files of a folder are compiled as one unit.
option(DUMPDIAG_UNITY "Compile the files of each folder as one unit" ON)

# Groups the sources of TARGET by their folder. Generated files, the files after EXCEPT, and those with options of their
# own are compiled singly.
function(compile_by_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DUMPDIAG_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_source_file_property(is_generated ${source} GENERATED)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    if(NOT is_generated AND NOT path IN_LIST arg_EXCEPT)
      cmake_path(GET path PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()
