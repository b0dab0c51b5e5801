# cmake -DCOMMAND=program;argument... -DEXPECTED=file -P expect-output.cmake
# Checks both the exit status and the output; a test's own properties can check only one of them.

execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
file(READ "${EXPECTED}" expected)
if(NOT output STREQUAL expected)
  message(NOTICE "expected:\n${expected}\ngot:\n${output}")
  message(FATAL_ERROR "The output differs from ${EXPECTED}")
endif()
