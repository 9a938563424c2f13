# CPack runs this on the staged files. It compresses the man pages, and adds the notices of the libraries in the program.
set(stage ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)

file(GLOB pages ${stage}/man/*/*.[15])
execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)

# Each library, and the Debian package whose copyright file has its notice.
set(libraries
    CLI11=libcli11-dev RE2=libre2-dev nlohmann/json=nlohmann-json3-dev fmt=libfmt-dev libarchive=libarchive-dev
    Nettle=nettle-dev libacl=libacl1-dev liblzma=liblzma-dev Zstandard=libzstd-dev LZ4=liblz4-dev bzip2=libbz2-dev
    zlib=zlib1g-dev ICU=libicu-dev libiberty=libiberty-dev libstdc++=libstdc++6)
set(rule "========================================================================")
set(notices "dumpdiag itself comes with no licence: ask its owner.\n\nThe program contains the libraries below, each under its own terms.\n")
foreach(entry IN LISTS libraries)
  string(REPLACE "=" ";" entry ${entry})
  list(GET entry 0 library)
  list(GET entry 1 package)
  file(READ /usr/share/doc/${package}/copyright notice)
  string(APPEND notices "\n${rule}\n${library}\n${rule}\n\n${notice}")
endforeach()

# The notices refer to these texts, which only Debian's own machines have.
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3)
  file(READ /usr/share/common-licenses/${licence} text)
  string(APPEND notices "\n${rule}\n/usr/share/common-licenses/${licence}\n${rule}\n\n${text}")
endforeach()
file(WRITE ${stage}/doc/dumpdiag/copyright "${notices}")
