// One request that the navigator is serving.
#pragma once

#include "navbench/sim/navigator.hpp"
#include "navbench/sim/sipp.hpp"

namespace navbench::detail::sim {

struct Navigator::Errand {
  std::size_t request;
  std::optional<PathTask> task{};
  /// Once the algorithm has found it: the path to follow, or else the route to book.
  Path smoothed{};
  std::vector<Position> route{};
  /// The algorithm's. Any other than `found` came with a partial path.
  Status status = Status::found;
  std::optional<Sipp> search{};
  int search_began = 0;
  /// The timetable begins this many ticks after its search does, which must leave time to end it.
  int lead = 0;
};

}  // namespace navbench::detail::sim
