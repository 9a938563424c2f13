# Finds the libraries, and gathers them in the target dumpdiag_dependencies.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
# For Rust's symbols. It has neither a CMake nor a pkg-config file.
find_path(IBERTY_INCLUDE_DIR demangle.h PATH_SUFFIXES libiberty REQUIRED)
find_library(IBERTY_LIBRARY iberty REQUIRED)

add_library(dumpdiag_dependencies INTERFACE)
target_link_libraries(dumpdiag_dependencies INTERFACE nlohmann_json::nlohmann_json ${IBERTY_LIBRARY} Threads::Threads)

if(DUMPDIAG_STATIC)
  # libarchive needs those that follow it.
  foreach(name re2 archive nettle acl lzma zstd lz4 bz2 z icui18n icuuc icudata)
    find_library(STATIC_${name} lib${name}.a REQUIRED)
    target_link_libraries(dumpdiag_dependencies INTERFACE ${STATIC_${name}})
  endforeach()
  target_link_libraries(dumpdiag_dependencies INTERFACE fmt::fmt-header-only)
  target_link_options(dumpdiag_dependencies INTERFACE -static-libstdc++ -static-libgcc -Wl,--gc-sections)
else()
  find_package(LibArchive REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(ICU REQUIRED COMPONENTS uc i18n)
  pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
  target_link_libraries(dumpdiag_dependencies INTERFACE fmt::fmt PkgConfig::RE2 LibArchive::LibArchive ZLIB::ZLIB ICU::uc
                                                        ICU::i18n)
endif()
