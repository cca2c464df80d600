#include "levels.hpp"

#include <algorithm>
#include <set>

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "limits.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/world/floors.hpp"
#include "navbench/world/level.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

using detail::Map;

std::set<double> read_cell_sizes(const Arguments& arguments) {
  std::set<double> sizes;
  for (const std::string& list : arguments.all("--cell-size")) {
    const auto numbers = numbers_in(list, "--cell-size takes numbers, as in 0.25,0.5");
    sizes.insert(numbers.begin(), numbers.end());
  }
  return sizes;
}

/// The maps are one level, at each cell size.
void describe_cells(const std::vector<detail::LoadedMap>& maps, bool was_chosen) {
  const Map& map = maps.front().map;
  const Level* level = map->level();
  if (level == nullptr || !level->mesh) return;
  std::string coarser;
  for (const auto& other : std::span(maps).subspan(1))
    coarser += fmt::format(", {} at {}", other.map->size(), other.map->level()->frame.cell_size);
  tell(fmt::format("{} triangles, with {} up, make {} {} at a cell size of {}{}{}",
                   level->mesh->triangles.size(), to_string(level->frame.up), map->size(),
                   level->floors ? "cells" : "voxels", level->frame.cell_size, coarser,
                   was_chosen ? "" : "; --cell-size changes that"));
}

/// A cell is another place, and another length, at each cell size.
void refuse_cells(const Arguments& arguments) {
  if (arguments.has("--scen")) throw InputError("--scen is in cells, so it takes one --cell-size");
  if (arguments.has("--footprint")) {
    throw InputError(
        "--footprint is in cells, so it takes one --cell-size: to compare several, use --radius "
        "with --world-units");
  }
  for (const Flag& flag :
       joined({{{"--from", "", ""}}, flags_of(detail::rule_table(), detail::is_length)})) {
    if (!arguments.has(flag.name) || arguments.has("--world-units")) continue;
    throw InputError(fmt::format("with several cell sizes, {} needs --world-units", flag.name));
  }
}

const Level& level_of(const Map& map) {
  if (map->level() != nullptr) return *map->level();
  map->cells("--world-units");
  throw InputError("--world-units needs a mesh, a ROS map or an OctoMap: this map has only cells");
}

/// On a grid the height may be left out.
Position point_in_level(Position typed, int count, const Map& map) {
  if (count != 3 && (count != 2 || map->dimensions() == 3)) {
    throw InputError(fmt::format("a point of this level has {} coordinates, not {}",
                                 map->dimensions() == 3 ? "3" : "2 or 3", count));
  }
  return count == 2 && level_of(map).frame.up == Up::y ? Position{typed.x, 0, typed.y} : typed;
}

}  // namespace

std::vector<Flag> level_flags() { return flags_of(detail::level_option_table()); }

LevelOptions read_level_options(const Arguments& arguments) {
  LevelOptions options = read_options(detail::level_option_table(), arguments);
  if (const auto sizes = read_cell_sizes(arguments); sizes.size() == 1) {
    options.cell_size = *sizes.begin();
  }
  return options;
}

namespace {

std::vector<detail::LoadedMap> read_in_full(const Arguments& arguments,
                                            const std::filesystem::path& file,
                                            const Terrain& terrain) {
  spare_input(arguments, file);
  const Activity loading("loading " + file.filename().string());
  LoadOptions options = read_load_options(arguments, terrain);
  options.level = read_level_options(arguments);
  const std::set<double> sizes = read_cell_sizes(arguments);
  if (sizes.size() > 1) refuse_cells(arguments);
  std::vector<std::optional<double>> each(sizes.begin(), sizes.end());
  if (each.empty()) each.emplace_back();
  std::vector<detail::LoadedMap> maps;
  for (const std::optional<double> size : each) {
    options.level.cell_size = size;
    maps.emplace_back(detail::load_map_in_full(file, options));
    // The rest would say the same again.
    options.warn = {};
  }
  describe_cells(maps, !sizes.empty());
  return maps;
}

}  // namespace

std::vector<Map> read_maps(const Arguments& arguments, const std::filesystem::path& file,
                           const Terrain& terrain) {
  std::vector<Map> maps;
  for (const auto& loaded : read_in_full(arguments, file, terrain)) maps.push_back(loaded.map);
  return maps;
}

Map read_map(const Arguments& arguments, const std::filesystem::path& file,
             const Terrain& terrain) {
  return read_map_in_full(arguments, file, terrain).map;
}

detail::LoadedMap read_map_in_full(const Arguments& arguments, const std::filesystem::path& file,
                                   const Terrain& terrain) {
  if (read_cell_sizes(arguments).size() > 1) {
    throw InputError("only run and compare take several values of --cell-size");
  }
  return read_in_full(arguments, file, terrain).front();
}

Flag world_units_flag() {
  return {.name = "--world-units",
          .value = "",
          .help = "Points, radii and paths are in the level's own coordinates",
          .group = group_of<LevelOptions>};
}

Cell read_cell(const Arguments& arguments, const std::string& typed, const Map& map) {
  if (!arguments.has("--world-units")) return map->parse_endpoint(typed);
  const Level& level = level_of(map);
  auto numbers = numbers_in(typed, "a point is numbers, as in 1.5,0,-2");
  const auto count = static_cast<int>(numbers.size());
  numbers.resize(3);
  const Position point = point_in_level({numbers[0], numbers[1], numbers[2]}, count, map);
  if (count == 2) return level.cell_at(point);
  const Cell cell = level.endpoint_at(point);
  const detail::Floor* floor = level.floors ? level.floors->kept(cell) : nullptr;
  if (floor && map->has_cells() && map->cells().is_free(cell, {}) &&
      !level.floors->under(cell, level.to_cells(point).z)) {
    tell(fmt::format("warning: the level has no floor at the height of {}; the one there is at {}",
                     quote(typed), detail::format_height(level, floor->high)));
  }
  return cell;
}

Rules rules_in_cells(const Arguments& arguments, Rules rules, const Map& map) {
  if (arguments.has("--world-units")) {
    const Level& level = level_of(map);
    const LevelFrame& frame = level.frame;
    for (const auto& rule : detail::rule_table()) {
      if (!rule.has(detail::is_length) || rule.access.kind != detail::ValueKind::number) continue;
      rule.access.set(rules, std::get<double>(rule.access.get(rules)) / frame.cell_size);
    }
    for (Obstacle& obstacle : rules.obstacles) {
      Position at = level.to_cells(point_in_level(obstacle.at, obstacle.dimensions, map));
      if (map->dimensions() == 2) at.z = 0;
      obstacle = {at, obstacle.radius / frame.cell_size, map->dimensions()};
    }
  }
  return map->resolved(std::move(rules));
}

}  // namespace navbench::cli
