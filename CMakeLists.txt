cmake_minimum_required(VERSION 3.24)
project(dumpdiag VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(BUILD_TESTING "Build the tests" ON)
option(DUMPDIAG_STATIC "Put every library but the C library into the program, so that it can be copied anywhere" OFF)
option(DUMPDIAG_FUZZ "Instrument the library for libFuzzer, which needs Clang" OFF)

include(src/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
# libstdc++ 12's stable_sort calls a function that it has itself deprecated, and Clang reports that. GCC checks our calls.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# By default, compilers report an unused constant only in the main file, which in a folder's unit is none of ours.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wunused-const-variable=2>)

include(src/unity.cmake)
add_subdirectory(src)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

include(GNUInstallDirs)
install(TARGETS dumpdiag)
install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 FILES_MATCHING PATTERN "*.1")
install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man5 FILES_MATCHING PATTERN "*.5")
install(DIRECTORY docs/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/dumpdiag)
# Laid out as in the source tree, so that the manual's links and commands work.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs rules samples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES src/cli/completions/dumpdiag.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME dumpdiag)
# Debian's zsh looks in the first of these under /usr, and every zsh in the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES src/cli/completions/dumpdiag.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _dumpdiag)
endforeach()

set(CPACK_PACKAGE_CONTACT "The dumpdiag maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds the bottleneck in a series of JVM, native or Go thread dumps")
set(CPACK_PACKAGE_DESCRIPTION "It says which stage of a congested system is to blame, why, how sure that is,\nand what to do.")
set(CPACK_PACKAGE_FILE_NAME dumpdiag-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/src/packaging.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, gdb | elfutils")
include(CPack)
