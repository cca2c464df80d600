// Where a map's cells lie in the coordinates of the level that they were made from.
#pragma once

#include <cstdint>
#include <string_view>

#include "navbench/core/geometry.hpp"

namespace navbench {

/// The axis of a level that points up.
enum class Up : std::uint8_t { y, z };

std::string_view to_string(Up up);
/// Throws InputError.
Up parse_up(std::string_view name);

/// Among cells z is up, and y runs down the page when they are seen from above. So the cells' y is
/// the z of a level whose y is up, and minus the y of one whose z is up.
struct LevelFrame {
  /// The centre of cell 0,0,0.
  Position origin{};
  double cell_size = 1;
  Up up = Up::z;
  /// Radians by which the cells are turned about the origin, anticlockwise from above.
  double yaw = 0;

  Position to_level(Position in_cells) const;
  Position to_cells(Position in_level) const;

  friend bool operator==(const LevelFrame&, const LevelFrame&) = default;
};

}  // namespace navbench
