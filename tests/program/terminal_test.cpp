// What only a terminal gets. `script` of util-linux lends one.
#include "catch.hpp"
#include "program.hpp"

TEST_CASE_METHOD(Session, "colour and progress are for terminals alone", "[.terminal]") {
  if (shell("script -qec true /dev/null").status != 0) {
    WARN("SKIPPED: no terminal can be had from script");
    return;
  }
  const auto on_terminal = [&](const std::string& command) {
    write("command", command);
    return shell("env -u NO_COLOR TERM=xterm script -qec 'sh command' /dev/null").out;
  };
  write("a", invalid4);
  CHECK_THAT(on_terminal(program + "check a"), ContainsSubstring("\x1b[1;31m[1]\x1b[0m"));
  CHECK_THAT(on_terminal("NO_COLOR=1 " + program + "check a"),
             ContainsSubstring("[1] .") && !ContainsSubstring("\x1b"));

  // More than a pipe holds, so the program is running before the pause starts.
  write("many", repeat(complete4, 50'000));
  const std::string slow = "(cat many; sleep 1.2; cat many) | " + program + "check -";
  CHECK_THAT(on_terminal(slow), ContainsSubstring("\r65536 boards  "));
  CHECK(shell(slow).err.empty());
}
