#pragma once

#include <nlohmann/json.hpp>

#include "catch.hpp"
#include "program.hpp"

using Json = nlohmann::json;

class ArraySession : public Session {
 public:
  /// Runs the program alone and on three ranks, which must make no difference.
  Outcome run_both_ways(const std::string& arguments) const {
    CAPTURE(arguments);
    Outcome alone = run(arguments);
    const Outcome shared = shell(three_ranks + program + arguments);
    CHECK(shared.status == alone.status);
    CHECK(shared.out == alone.out);
    // Some launchers add their own words about a status that is not 0.
    CHECK_THAT(shared.err, ContainsSubstring(alone.err));
    CHECK(shared.err.find("gridcheck: ") == shared.err.rfind("gridcheck: "));
    return alone;
  }

  /// The message of a run that must be refused.
  std::string refusal(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    return outcome.err;
  }
};
