// What reports call rules, maps and cases.
#pragma once

#include <map>
#include <span>
#include <string>

#include "navbench/results.hpp"

namespace navbench::detail {

/// "8 moves, cutting corners". `without_moves` stands for the moves where they are not filled in.
std::string describe_rules(const Rules& rules, std::string_view without_moves = "all moves");
std::string describe_rules(const Run& run);

/// `name`, followed by the rules in brackets unless they are the default ones.
std::string with_rules(const std::string& name, const Rules& rules);

/// "dao/arena.map", or "arena.map" where a suite gave no family.
std::string map_name(const Run& run);
/// The same, with the cell size of a level.
std::string cells_name(const Run& run);

/// Its label. A replay may run one algorithm in several modes, so there it is as "astar (static)".
std::string name_with_mode(const Run& run);

/// "a, b and c", or past `most` names "a, b and 5 more".
std::string first_few(std::span<const std::string> names, std::size_t most);

/// "best of 3 passes", or how a cold run was timed.
std::string describe_passes(const Run& run);

/// Names runs as "astar on dao/arena.map (4 moves)". Other tools follow a case by its name from one
/// commit to the next, so a name depends on no other run, except that a repeat gets " #2".
class CaseNames {
 public:
  std::string next(const Run& run);

 private:
  std::map<std::string, std::size_t> uses_;
};

}  // namespace navbench::detail
