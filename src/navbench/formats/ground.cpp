#include "navbench/formats/ground.hpp"

#include <fmt/format.h>

#include <numbers>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/level/floor_choice.hpp"
#include "navbench/level/walkable.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {
namespace {

/// In cells. Heights are floats, and a step of exactly the limit must be in.
constexpr double slack = 1e-3;
constexpr double usual_slope = 45;
constexpr double usual_step = 0.9;

GroundAgent agent_of(const LevelOptions& options, double cell_size, double default_step) {
  return {
      .slope_cosine = std::cos(options.max_slope.value_or(usual_slope) * std::numbers::pi / 180),
      .step = options.max_step.value_or(default_step) / cell_size + slack,
      .headroom = options.headroom.value_or(2) / cell_size - slack,
      .stands_on_backs = options.two_sided};
}

std::string percent(std::size_t part, std::size_t whole) {
  return fmt::format("{:.3g}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

/// `floors` has at least one, and `clock` began before they were found.
Map ground_of(Level level, Floors floors, const LevelOptions& options, const Stopwatch& clock,
              const WarningHandler& warn) {
  const auto height = [&](double in_cells) { return format_height(level, in_cells); };
  const std::string span = fmt::format("floors lie from {} to {}",
                                       height(std::ranges::min(floors.all, {}, &Floor::low).low),
                                       height(std::ranges::max(floors.all, {}, &Floor::high).high));
  const auto [low, high] = options.heights.value_or(Heights{-INFINITY, INFINITY});
  const double base = level.frame.up == Up::y ? level.frame.origin.y : level.frame.origin.z;
  const Heights heights{(low - base) / level.frame.cell_size - slack,
                        (high - base) / level.frame.cell_size + slack};
  Choices picked;
  if (options.all_floors) {
    keep_all_floors(floors, heights);
  } else {
    picked = choose_floors(floors, level, heights);
  }
  const std::size_t kept =
      options.all_floors ? floors.all.size()
                         : floors.chosen.size() - std::ranges::count(floors.chosen, Floors::none);
  if (kept == 0)
    throw InputError(fmt::format("there is no floor from {} to {}: {}", low, high, span));
  if (picked.cells > 0 && warn) {
    warn(fmt::format(
        "{} of the ground has several floors, and a grid holds only one: there it mostly keeps the "
        "one at height {} ({}); --floors all keeps them all, and --heights LOW,HIGH picks another",
        percent(picked.cells, kept), height(picked.usual_height), span));
  }

  level.floors = std::make_shared<const Floors>(std::move(floors));
  const auto finished = [&] {
    level.build_ns = clock.elapsed_ns();
    return std::make_shared<const Level>(level);
  };
  if (!options.all_floors) {
    const World grid = walkable_grid(*level.floors);
    return grid.with_level(finished());
  }
  FloorGraph graph(finished());
  graph.set_level(finished());
  return graph;
}

}  // namespace

Map ground_of_mesh(Level level, Extent extent, const LevelOptions& options,
                   const WarningHandler& warn) {
  const Stopwatch clock;
  Floors floors = find_floors(*level.mesh, level.frame, extent,
                              agent_of(options, level.frame.cell_size, usual_step));
  if (floors.all.empty()) {
    throw InputError(fmt::format("the mesh has no floor of at most {} degrees: is {} its up axis?",
                                 options.max_slope.value_or(usual_slope),
                                 to_string(level.frame.up)));
  }
  // Less is an overhang here and there.
  constexpr std::size_t least_part = 200;
  if (floors.facing_down * least_part > floors.all.size() && warn) {
    warn(fmt::format(
        "{} of the floor faces down, and is left out; --two-sided takes such faces for floors too",
        percent(floors.facing_down, floors.facing_down + floors.all.size())));
  }
  return ground_of(std::move(level), std::move(floors), options, clock, warn);
}

Map ground_of_voxels(const World& scene, const LevelOptions& options, const Limits& limits,
                     const WarningHandler& warn) {
  const Stopwatch clock;
  const Up up = options.up.value_or(Up::z);
  // A scene with no units of its own is measured in voxels, and its agent steps up one.
  const bool has_units = scene.level() != nullptr;
  Level level = has_units ? *scene.level() : Level{.frame = {.up = up}, .is_in_cells = up == Up::z};
  const auto agent = agent_of(options, level.frame.cell_size, has_units ? usual_step : 1);
  const Extent box = scene.extent();
  const std::uint64_t columns = box.cells() / (up == Up::z ? box.depth : box.height);
  const auto check_memory = [&](std::uint64_t bytes) {
    if (bytes <= limits.memory_bytes) return;
    throw InputError("its floors need more memory than " +
                     limit_and_remedy(limits, &Limits::memory_bytes, 2 * bytes));
  };
  check_memory(columns * 2 * sizeof(std::uint32_t));
  const std::uint64_t most =
      std::min<std::uint64_t>(limits.memory_bytes / bytes_a_floor, INT32_MAX);
  Floors floors = find_floors(*scene.voxels(), up, has_units ? -0.5F : 0, agent, most);
  check_memory(floors.all.size() > most ? limits.memory_bytes + 1 : 0);
  if (floors.all.empty()) {
    throw InputError(fmt::format(
        "no voxel can be stood in with {} of room above it and {} up: see --headroom and --up",
        options.headroom.value_or(2), to_string(up)));
  }
  return ground_of(std::move(level), std::move(floors), options, clock, warn);
}

}  // namespace navbench::detail
