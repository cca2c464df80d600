// One search for the page: its answer, a picture of how it ended, and its steps.
#pragma once

#include "navbench/explore/step_list.hpp"
#include "navbench/explore/worktop.hpp"

namespace navbench::detail::explore {

struct Searched {
  std::string algo;
  /// If set, the rest is not.
  std::string error{};
  std::string guarantee{};
  /// After smoothing.
  Result result{};
  std::int64_t time_ns = 0;
  Preparation preparation{};
  /// These two are as the page shows them.
  Ends ends{};
  std::vector<Position> path{};
  std::optional<double> length{};
  std::string fault{};
  std::vector<std::string> notes{};
  std::optional<StepKind> steps{};
  std::optional<Raster> picture{};
};

struct Traced {
  StepList list{};
  StepKind steps = StepKind::none;
  /// For each node, or for none.
  std::vector<double> heuristics{};
  bool is_complete = true;
  std::vector<std::string> notes{};
};

/// An algorithm that refuses gives an `error`.
Searched search_with(const std::string& algo, const Request& request, Worktop& worktop);
/// Throws InputError.
Traced trace_of(const Request& request, Worktop& worktop);

}  // namespace navbench::detail::explore
