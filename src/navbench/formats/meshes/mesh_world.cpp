#include "navbench/formats/meshes/mesh_world.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/ground.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/level/voxelise.hpp"
#include "navbench/world/floors.hpp"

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
  Survey(const Mesh& mesh, const LevelOptions& options)
      : up_(options.up.value_or(Up::y)),
        walk_(options.walk),
        all_floors_(options.all_floors),
        triangles_(static_cast<double>(mesh.triangles.size())) {
    for_each_triangle(mesh, {.up = up_}, [this](const Triangle& triangle) {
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
    const double a_piece = all_floors_ ? bytes_a_floor : 20;
    const double bytes = walk_ ? a_piece * pieces + 18 * cells : cells / 4;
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
  bool all_floors_;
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

}  // namespace

Map map_of_mesh(std::shared_ptr<const Mesh> mesh, const LevelOptions& options, const Limits& limits,
                const WarningHandler& warn) {
  const Stopwatch clock;
  const Survey survey(*mesh, options);
  // First, because wrong units also explain a cell size that needs too much memory.
  if (options.walk) warn_of_units(survey.longest_side(), options, warn);
  const double size = choose_cell_size(survey, options, limits);
  Level level{.frame = survey.frame(size), .mesh = std::move(mesh)};
  if (options.walk) return ground_of_mesh(std::move(level), survey.extent(size), options, warn);
  Voxels surface = voxelise(*level.mesh, level.frame, survey.extent(size));
  const World world = options.fill ? filled(surface) : std::move(surface);
  level.build_ns = clock.elapsed_ns();
  return world.with_level(std::make_shared<const Level>(std::move(level)));
}

}  // namespace navbench::detail
