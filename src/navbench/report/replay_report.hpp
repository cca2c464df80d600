// The tables of a replay: what each way of coping with edits costs, and how often it fails.
#pragma once

#include <span>

#include "navbench/report/document.hpp"
#include "navbench/report/table_options.hpp"

namespace navbench::detail {

/// Whether the runs are those of one replay, in any modes.
bool are_one_replay(std::span<const Run> runs);

/// A heading, and a row for each run of one replay.
Document describe_replay(std::span<const Run> runs, const TableOptions& options, std::size_t width);

/// The heading of those tables: the map, the queries, the edits, the rules and the passes.
std::string describe_replay_set_up(const Run& run);

inline constexpr const char* hit_and_missed =
    "hit: the path runs into something. missed: there is a path, and it found none.";

}  // namespace navbench::detail
