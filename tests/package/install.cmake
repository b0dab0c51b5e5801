# cmake -DBUILD=folder -DCONFIG=name -DPREFIX=folder -DSOURCE=folder [-DPROGRAM=path] -P install.cmake
# Installs a build somewhere else and moves it to PREFIX, where it must stand on its own.

set(staging "${PREFIX}.staging")
file(REMOVE_RECURSE "${staging}" "${PREFIX}")
unset(ENV{DESTDIR})
execute_process(COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}"
                        --prefix "${staging}"
                COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${staging}" "${PREFIX}")

# The build tree is still there, so a path into it would go unnoticed by the consumers.
file(GLOB_RECURSE installed "${PREFIX}/*gridcheck*.cmake" "${PREFIX}/*libgridcheck.so")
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
