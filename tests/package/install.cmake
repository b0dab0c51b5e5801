# cmake -DBUILD=folder -DCONFIG=name -DPREFIX=folder -DSOURCE=folder [-DPROGRAM=path] [-DARCHIVE=ON]
#       -P install.cmake
# Installs a build somewhere else and moves it to PREFIX, where it must stand on its own. With
# ARCHIVE it goes there in an archive of CPack.

set(staging "${PREFIX}.staging")
file(REMOVE_RECURSE "${staging}" "${PREFIX}")
unset(ENV{DESTDIR})
if(ARCHIVE)
  execute_process(COMMAND "${CMAKE_CPACK_COMMAND}" --config "${BUILD}/CPackConfig.cmake"
                          -C "${CONFIG}" -B "${staging}" -D CPACK_PACKAGE_FILE_NAME=archive
                  COMMAND_ERROR_IS_FATAL ANY)
  file(ARCHIVE_EXTRACT INPUT "${staging}/archive.tar.gz" DESTINATION "${staging}")
  file(RENAME "${staging}/archive" "${PREFIX}")
  file(REMOVE_RECURSE "${staging}")
else()
  execute_process(COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}"
                          --prefix "${staging}"
                  COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${staging}" "${PREFIX}")
endif()

# The build tree is still there, so a path into it would go unnoticed by the consumers.
file(GLOB_RECURSE installed "${PREFIX}/*gridcheck*.cmake" "${PREFIX}/*libgridcheck.so"
     "${PREFIX}/*gridcheck.pc")
foreach(file IN LISTS installed)
  if(file MATCHES "\\.so$")
    file(READ_ELF "${file}" RUNPATH text)
  else()
    file(READ "${file}" text)
  endif()
  foreach(folder IN ITEMS "${BUILD}/" "${SOURCE}/include")
    string(FIND "${text}" "${folder}" at)
    if(at GREATER_EQUAL 0)
      message(FATAL_ERROR "${file} refers to ${folder}")
    endif()
  endforeach()
endforeach()

if(PROGRAM)
  execute_process(COMMAND "${PREFIX}/${PROGRAM}" info COMMAND_ERROR_IS_FATAL ANY)
endif()
