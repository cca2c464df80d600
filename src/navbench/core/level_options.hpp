// How a level is turned into cells. docs/levels.md explains each choice.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "navbench/core/level_frame.hpp"

namespace navbench {

/// Lengths are in the level's own units. To set one that does not apply to the file is an error.
struct LevelOptions {
  /// By default, a round size that gives about 256 voxels, or 512 cells, along the longest side.
  /// Of an image it is a whole number of pixels, 1 by default.
  std::optional<double> cell_size{};
  /// y by default.
  std::optional<Up> up{};
  /// Blocks the voxels that cannot be reached from outside the mesh.
  bool fill = false;

  /// Makes a grid of the ground, and not voxels of the air.
  bool walk = false;
  /// In degrees, 45 by default.
  std::optional<double> max_slope{};
  /// 0.9 by default.
  std::optional<double> max_step{};
  /// 2 by default.
  std::optional<double> headroom{};
  /// The grid takes only floors from the first height to the second.
  std::optional<std::array<double, 2>> heights{};

  /// A pixel of an image is free if it is at least this bright, from 0 to 1. 0.5 by default.
  std::optional<double> threshold{};
  /// For ROS maps, OctoMaps and transparent pixels. False by default.
  std::optional<bool> unknown_is_free{};

  /// With `walk`, keeps every floor. That is no grid, so `load_world` refuses it.
  bool all_floors = false;
  /// The layers of a tile map whose every tile blocks.
  std::vector<std::string> layers{};
  /// Swaps free and blocked, in an image or a grid of numbers.
  bool invert = false;
  /// With `walk`, a face that points down is a floor too.
  bool two_sided = false;

  friend bool operator==(const LevelOptions&, const LevelOptions&) = default;
};

}  // namespace navbench
