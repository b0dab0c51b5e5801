# Adds SUBDIRECTORY as it is now, committed or not: by FetchContent from a git repository made of it.

find_package(Git QUIET)
if(NOT Git_FOUND)
  message(STATUS "There is no git, so FetchContent is not tested")
  add_subdirectory("${SUBDIRECTORY}" gridcheck)
  return()
endif()

set(repository "${PROJECT_BINARY_DIR}/repository")
file(REMOVE_RECURSE "${repository}" "${PROJECT_BINARY_DIR}/_deps/gridcheck-src"
                    "${PROJECT_BINARY_DIR}/_deps/gridcheck-subbuild")
foreach(part IN ITEMS CMakeLists.txt LICENSE cmake include src)
  file(COPY "${SUBDIRECTORY}/${part}" DESTINATION "${repository}")
endforeach()
foreach(command IN ITEMS "init;-q" "add;-A" "commit;-q;--no-verify;--no-gpg-sign;-m;test" "tag;tested")
  execute_process(COMMAND "${GIT_EXECUTABLE}" -c user.name=test -c user.email= ${command}
                  WORKING_DIRECTORY "${repository}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()

include(FetchContent)
FetchContent_Declare(gridcheck GIT_REPOSITORY "file://${repository}" GIT_TAG tested)
FetchContent_MakeAvailable(gridcheck)
