#include "navbench/formats/meshes/mesh_world.hpp"

#include <fmt/format.h>

#include <numbers>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/level/voxelise.hpp"
#include "navbench/level/walkable.hpp"

namespace navbench::detail {
namespace {

/// The least of 1, 2, 2.5 and 5 times a power of ten that is at least `size`.
double round_size(double size) {
  for (int power = static_cast<int>(std::floor(std::log10(size))) - 1;; ++power) {
    for (const char* digits : {"1", "2", "2.5", "5"}) {
      // By way of text, so that it is the very number that a user would type.
      const auto round = parse_number<double>(fmt::format("{}e{}", digits, power));
      if (!round || *round >= size) return round.value_or(size);
    }
  }
}

/// What a mesh would take at any cell size.
class Survey {
 public:
  Survey(const Mesh& mesh, Up up, bool walk)
      : up_(up), walk_(walk), triangles_(static_cast<double>(mesh.triangles.size())) {
    for_each_triangle(mesh, {.up = up}, [this](const Triangle& triangle) {
      for (int i = 0; i < 3; ++i) {
        const auto [x, y, z] = triangle[i];
        low_ = {std::min(low_.x, x), std::min(low_.y, y), std::min(low_.z, z)};
        high_ = {std::max(high_.x, x), std::max(high_.y, y), std::max(high_.z, z)};
        const Position edge = triangle[(i + 1) % 3] - triangle[i];
        outlines_ += (std::abs(edge.x) + std::abs(edge.y)) / 2;
      }
      plan_area_ += std::abs(normal_of(triangle).z) / 2;
    });
  }

  double longest_side() const {
    const Position sides = high_ - low_;
    return std::max({sides.x, sides.y, walk_ ? 0 : sides.z});
  }

  LevelFrame frame(double size) const {
    LevelFrame placed{.cell_size = size, .up = up_};
    placed.origin = placed.to_level(first_cell(size));
    return placed;
  }

  /// Only for a size that fits.
  Extent extent(double size) const {
    const auto [x, y, z] = sides(size);
    return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
  }

  /// What the size would need that it may not have. Empty if it fits.
  std::string excess(double size, const Limits& limits) const {
    const auto [x, y, z] = sides(size);
    const double cells = x * y * z;
    const auto beyond = [&](double wanted, const char* unit, Limit limit) {
      return fmt::format("{:.3g} {}, which is over {}", wanted, unit,
                         limit_and_remedy(limits, limit, static_cast<std::uint64_t>(wanted)));
    };
    const auto padded = [&](double side) { return walk_ ? side : side + Voxels::chunk_side; };
    if (!(std::max({x, y, z}) <= Grid::max_side) ||
        padded(x) * padded(y) * padded(z) > (walk_ ? Grid::max_cells : Voxels::max_cells)) {
      return fmt::format("{:.3g} cells, and more memory than any limit allows", cells);
    }
    // A grid holds each triangle's piece of each column. Voxels take a bit each, and another for a
    // flat copy.
    const double pieces = plan_area_ / (size * size) + outlines_ / size + triangles_;
    const double bytes = walk_ ? 20 * pieces + 18 * cells : cells / 4;
    if (bytes > static_cast<double>(limits.memory_bytes)) {
      return beyond(bytes, "bytes of memory", &Limits::memory_bytes);
    }
    const Limit count = walk_ ? &Limits::cells : &Limits::voxels;
    if (cells <= static_cast<double>(limits.*count)) return "";
    return beyond(cells, walk_ ? "cells" : "voxels", count);
  }

  /// The least round size, from `size` up, that fits.
  std::optional<double> fitting(double size, const Limits& limits) const {
    const double useless = 10 * std::max(size, longest_side());
    for (size = round_size(size); size < useless; size = round_size(size * 1.1)) {
      if (excess(size, limits).empty()) return size;
    }
    return std::nullopt;
  }

 private:
  Position first_cell(double size) const {
    const auto before = [size](double low) { return std::ceil(low / size - cell_reach) - 1; };
    return {before(low_.x), before(low_.y), before(low_.z)};
  }

  Position sides(double size) const {
    const auto after = [size](double high) { return std::floor(high / size + cell_reach) + 2; };
    const Position all =
        Position{after(high_.x), after(high_.y), after(high_.z)} - first_cell(size);
    return {all.x, all.y, walk_ ? 1 : all.z};
  }

  Up up_;
  bool walk_;
  double triangles_;
  Position low_{INFINITY, INFINITY, INFINITY};
  Position high_{-INFINITY, -INFINITY, -INFINITY};
  double plan_area_ = 0;
  double outlines_ = 0;
};

double choose_cell_size(const Survey& survey, const LevelOptions& options, const Limits& limits) {
  if (!(survey.longest_side() > 0)) throw InputError("the mesh has no size");
  const double usual = survey.longest_side() / (options.walk ? 512 : 256);
  const double size = options.cell_size.value_or(round_size(usual));
  const std::string excess = survey.excess(size, limits);
  if (excess.empty()) return size;
  const auto fitting = survey.fitting(std::max(size, usual * 1e-6), limits);
  if (fitting && !options.cell_size) return *fitting;
  throw InputError(fmt::format("a cell size of {} would need {}{}", size, excess,
                               fitting ? fmt::format("; --cell-size {} would fit", *fitting) : ""));
}

/// In a level of centimetres, the default agent could climb no stair and would pass under any beam.
void warn_of_units(double longest_side, const LevelOptions& options, const WarningHandler& warn) {
  constexpr double usual_metres = 1000;
  if (!warn || longest_side <= usual_metres || options.max_step || options.headroom) return;
  warn(fmt::format(
      "the level is {:.0f} units long, and the default agent suits metres; for centimetres give "
      "--max-step 90 --headroom 200",
      longest_side));
}

std::shared_ptr<const Floors> floors_of(const Level& level, Extent extent,
                                        const LevelOptions& options, const WarningHandler& warn) {
  // Heights are floats, and a step of exactly the limit must be in.
  constexpr double slack = 1e-3;
  const LevelFrame& frame = level.frame;
  const double size = frame.cell_size;
  const double slope = options.max_slope.value_or(45);
  const double headroom = options.headroom.value_or(2);
  Floors floors = find_floors(*level.mesh, frame, extent,
                              {.slope_cosine = std::cos(slope * std::numbers::pi / 180),
                               .step = options.max_step.value_or(0.9) / size + slack,
                               .headroom = headroom / size - slack});
  if (floors.all.empty()) {
    throw InputError(fmt::format("the mesh has no floor of at most {} degrees: is {} its up axis?",
                                 slope, to_string(frame.up)));
  }
  const double base = frame.up == Up::y ? frame.origin.y : frame.origin.z;
  const auto height = [&](double in_cells) {
    return std::round((base + in_cells * size) * 1e3) / 1e3 + 0.0;
  };
  const std::string span = fmt::format("floors lie from {:.4g} to {:.4g}",
                                       height(std::ranges::min(floors.all, {}, &Floor::low).low),
                                       height(std::ranges::max(floors.all, {}, &Floor::high).high));
  const auto [low, high] = options.heights.value_or(std::array<double, 2>{-INFINITY, INFINITY});
  const std::uint64_t with_choice =
      choose_floors(floors, {(low - base) / size - slack, (high - base) / size + slack});
  const auto with_floor =
      std::ssize(floors.chosen) - std::ranges::count(floors.chosen, Floors::none);
  if (with_floor == 0) {
    throw InputError(fmt::format("there is no floor from {} to {}: {}", low, high, span));
  }
  if (with_choice > 0 && warn) {
    warn(fmt::format(
        "{:.3g}% of the ground has several floors, and a grid holds only one; --heights LOW,HIGH "
        "picks which ({})",
        100.0 * static_cast<double>(with_choice) / static_cast<double>(with_floor), span));
  }
  return std::make_shared<const Floors>(std::move(floors));
}

}  // namespace

World world_of_mesh(std::shared_ptr<const Mesh> mesh, const LevelOptions& options,
                    const Limits& limits, const WarningHandler& warn) {
  const Stopwatch clock;
  const Survey survey(*mesh, options.up.value_or(Up::y), options.walk);
  const double size = choose_cell_size(survey, options, limits);
  const Extent extent = survey.extent(size);
  if (options.walk) warn_of_units(survey.longest_side(), options, warn);
  Level level{.frame = survey.frame(size), .mesh = std::move(mesh)};
  const auto cells = [&]() -> World {
    if (options.walk) {
      level.floors = floors_of(level, extent, options, warn);
      return walkable_grid(*level.floors);
    }
    Voxels surface = voxelise(*level.mesh, level.frame, extent);
    return options.fill ? filled(surface) : std::move(surface);
  };
  const World world = cells();
  level.build_ns = clock.elapsed_ns();
  return world.with_level(std::make_shared<const Level>(std::move(level)));
}

}  // namespace navbench::detail
