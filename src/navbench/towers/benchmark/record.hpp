// What `navbench towers` found out, and what each method took.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "navbench/core/rules.hpp"

namespace navbench::detail {

struct TowerRecord {
  struct Placed {
    Cell at;
    /// Why not, as in "parts_route". Empty if the tower was accepted.
    std::string refusal;

    friend bool operator==(const Placed&, const Placed&) = default;
  };
  struct Method {
    std::string name;
    std::int64_t prepare_ns = 0;
    /// For all the placements, and for finding every forbidden position.
    std::int64_t place_ns = 0;
    std::optional<std::int64_t> all_ns{};
    /// The first answer that is not the first method's, in words. Empty if there is none.
    std::string disagreement{};
  };

  std::string map;
  std::string map_hash;
  Rules rules;
  std::vector<Cell> waypoints;
  Extent size;
  std::vector<Placed> placements{};
  /// After the placements and removals.
  std::optional<std::vector<Cell>> forbidden{};
  std::vector<Method> methods{};
  /// The positions of the towers that were taken away after the placements.
  std::vector<Cell> removed{};
};

}  // namespace navbench::detail
