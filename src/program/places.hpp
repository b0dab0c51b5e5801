// Where IDs and colours stand in their files, as text and as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include <gridcheck/options.hpp>
#include <gridcheck/report.hpp>

#include "program/id_files.hpp"

namespace gridcheck::cli {

using Json = nlohmann::ordered_json;

/// Lists as many violations as `check` does.
Options listing_options(bool is_json);

/// For each listed violation, the origins of its cells.
using Origins = std::vector<std::vector<io::IdOrigin>>;

/// The cells must be the slots of the files' IDs, counted through the ranks. Collective.
Origins origins_of(const World& world, const IdFiles& files, const Report& report);

/// "a, b and c", or "a, b and 7 more" if there are `count` in all.
std::string enumerated(const std::vector<std::string>& items, std::int64_t count);

std::string places_as_text(const IdFiles& files, const std::vector<io::IdOrigin>& origins,
                           std::int64_t count);
Json places_as_json(const IdFiles& files, const std::vector<io::IdOrigin>& origins);

/// A line for each table and array: how it was read, and how many `noun`s it has.
std::string sources_as_text(const IdFiles& files, const std::string& noun);
Json sources_as_json(const IdFiles& files);

/// "no violations", or "3 violations:" for the list to follow.
std::string verdict_as_text(const Report& report);

Json number_as_json(std::int64_t bits, bool is_unsigned);

/// On one line.
std::string dumped(const Json& json);

}  // namespace gridcheck::cli
