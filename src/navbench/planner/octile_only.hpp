// The refusal of algorithms that rest on the geometry of the default moves.
#pragma once

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

inline Refusal refuse_cut_corners(const Problem& problem, const Options& /*options*/) {
  if (!problem.rules.cut_corners) return std::nullopt;
  return "goes round every corner, so it does not support --cut-corners";
}

inline Refusal refuse_all_but_octile(const Problem& problem, const Options& options) {
  if (!problem.rules.has_diagonals())
    return "moves diagonally, so it does not support --moves 4; jps does";
  return refuse_cut_corners(problem, options);
}

}  // namespace navbench::detail
