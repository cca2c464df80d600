// The flags and steps that subcommands share for choosing a map, rules, queries and algorithms.
#pragma once

#include <filesystem>

#include "command.hpp"
#include "limits.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/experiment/run_options.hpp"
#include "options.hpp"

namespace navbench::cli {

Flag map_flag();

/// The rules that decide which cells are joined.
std::vector<Flag> move_flags();
/// All the rules.
std::vector<Flag> rule_flags();
Rules read_rules(const Arguments& arguments);

/// Where the queries come from. `read_queries` also reads --limits, and refuses a
/// scenario that an output would take the place of.
std::vector<Flag> query_flags();
detail::QueryRequest read_queries(const Arguments& arguments, const detail::Map& map,
                                  const std::filesystem::path& map_file);

/// The names in --algo. Checks them too, so that a slip shows before a large map is loaded.
std::vector<std::string> read_algorithms(const Arguments& arguments,
                                         const detail::Registry& registry);

/// The file that `typed` names, or else the bundled one of that name.
std::filesystem::path find_input(const std::string& typed);

/// Under --limits. It prints warnings, and refuses a file that an output would take the place of.
LoadOptions read_load_options(const Arguments& arguments, const Terrain& terrain);

/// For a world that was saved as letters, if those stand for numbers, tiles or colours.
void tell_costs_of_letters(const World& saved, const Rules& rules);

}  // namespace navbench::cli
