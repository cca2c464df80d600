// A textbook A* on grids and one on the visibility graph, as a newcomer might write them, with any
// one of the bugs that they do.
#pragma once

#include <cstdint>

#include "navbench/planner/algorithm.hpp"

namespace navbench::test {

enum class Bug : std::uint8_t {
  none,
  steps_of_10_and_14,
  heuristic_one_percent_high,
  manhattan_heuristic,
  stops_when_the_goal_is_generated,
  never_lowers_a_cost,
  cuts_corners,
  squeezes_past_one_wall,
  wraps_round_the_edge,
  swaps_width_and_height,
  caps_nodes_at_1000,
  has_256_columns,
  has_16_bit_node_numbers,
  has_16_bit_costs,
  has_a_path_buffer_of_1024,
  has_an_8_bit_search_stamp,
  caches_by_the_start_alone,
  leaves_out_the_start,
  gives_the_path_backwards,
  counts_steps_as_the_cost,
  fails_from_a_cell_to_itself,
  goes_to_the_nearest_cell_if_cut_off,
  fails_its_first_query,
};

/// It is called "buggy", and claims to be optimal.
detail::Algorithm buggy_search(Bug bug);

enum class AngleBug : std::uint8_t {
  none,
  squeezes_between_touching_cells,
  leaves_a_touching_corner_on_the_wrong_side,
  reaches_a_touching_corner_from_the_wrong_side,
  heuristic_one_percent_high,
  never_lowers_a_cost,
  cannot_see_along_a_wall,
  turns_at_the_centres_of_cells,
};

/// It is called "buggy" too, claims the Euclidean optimum, and takes both kinds of endpoints.
detail::Algorithm buggy_search(AngleBug bug);

}  // namespace navbench::test
