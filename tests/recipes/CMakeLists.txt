# The code under test is that of docs/recipes.md. It is extracted while configuring, so that the
# linter finds it too. A change to the page makes the build configure again.
set(page "${PROJECT_SOURCE_DIR}/docs/recipes.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")

file(READ "${page}" rest)
set(code "")
# No lists here: they would split the code at its semicolons.
string(FIND "${rest}" "```cpp\n" start)
while(start GREATER -1)
  math(EXPR start "${start} + 7")
  string(SUBSTRING "${rest}" ${start} -1 rest)
  string(FIND "${rest}" "```" length)
  string(SUBSTRING "${rest}" 0 ${length} block)
  string(APPEND code "${block}\n")
  string(FIND "${rest}" "```cpp\n" start)
endwhile()
file(CONFIGURE OUTPUT recipes.txt CONTENT "@code@" @ONLY)

gridcheck_add_test(recipes SOURCES recipes_test.cpp RANKS 1 3)
target_include_directories(test_recipes PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
