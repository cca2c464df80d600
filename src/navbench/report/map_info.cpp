#include "navbench/report/map_info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "navbench/core/legend.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/facts.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/level.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

std::array<std::uint64_t, 256> count_letters(const World& world) {
  std::array<std::uint64_t, 256> counts{};
  if (const Voxels* voxels = world.voxels()) {
    counts[Terrain::open_letter] = voxels->count_free();
    counts[Terrain::wall_letter] = world.extent().cells() - counts[Terrain::open_letter];
    return counts;
  }
  for (int y = 0; y < world.extent().height; ++y) {
    for (const char letter : world.grid()->row(y)) ++counts[static_cast<unsigned char>(letter)];
  }
  return counts;
}

Table facts(const MapInfo& info) {
  const std::uint64_t cells = info.extent.cells();
  Table table{{{}, {}},
              {{"map", info.name},
               {"size", fmt::format("{} ({} cells)", to_string(info.extent, info.dimensions),
                                    grouped(cells))},
               {"free cells",
                fmt::format("{} ({})", grouped(info.free_cells), share(info.free_cells, cells))},
               {"islands", describe_islands(info.islands, info.largest_island, info.free_cells)},
               {"hash", info.hash}}};
  if (const auto unknown = info.unknown_cells) {
    table.rows.insert(
        table.rows.begin() + 3,
        {"unknown cells", fmt::format("{} ({})", grouped(*unknown), share(*unknown, cells))});
  }
  if (info.frame) table.rows.push_back({"level", describe_frame(*info.frame)});
  if (const auto& octree = info.octree) {
    table.rows.push_back(
        {"octree",
         fmt::format("{} free leaves, {} links, {} of memory, built in {}", grouped(octree->leaves),
                     grouped(octree->links), memory(octree->bytes),
                     duration(static_cast<double>(info.octree_build_ns)))});
  }
  return table;
}

Table terrain_table(const MapInfo& info) {
  Table table{{{"terrain"}, {"meaning"}, {"cells", true}, {"share", true}}};
  for (const auto& [letter, use] : info.terrain) {
    table.rows.push_back(
        {use.names.empty() ? std::string(1, letter) : fmt::format("{} ({})", letter, use.names),
         use.is_free ? "free" : "blocked", grouped(use.cells),
         share(use.cells, info.extent.cells())});
  }
  return table;
}

Table leaf_table(const Octree::Statistics& octree) {
  Table table{{{"leaf size", true}, {"free leaves", true}}};
  for (std::size_t level = 0; level < octree.leaves_by_level.size(); ++level) {
    if (octree.leaves_by_level[level] == 0) continue;
    table.rows.push_back({std::to_string(1U << level), grouped(octree.leaves_by_level[level])});
  }
  return table;
}

Json octree_json(const Octree::Statistics& octree, std::int64_t build_ns) {
  Json by_size = Json::object();
  for (std::size_t level = 0; level < octree.leaves_by_level.size(); ++level) {
    by_size[std::to_string(1U << level)] = octree.leaves_by_level[level];
  }
  return {{"leaves", octree.leaves},
          {"leaves_by_size", by_size},
          {"links", octree.links},
          {"bytes", octree.bytes},
          {"build_ns", build_ns}};
}

Json to_json(const MapInfo& info) {
  Json json{{"map", info.name},
            {"map_hash", info.hash},
            {"dimensions", info.dimensions},
            {"width", info.extent.width},
            {"height", info.extent.height},
            {"depth", info.extent.depth},
            {"cells", info.extent.cells()},
            {"free_cells", info.free_cells},
            {"islands", info.islands},
            {"largest_island", info.largest_island}};
  if (info.unknown_cells) json["unknown_cells"] = *info.unknown_cells;
  for (const auto& [letter, use] : info.terrain) {
    json["terrain"][std::string(1, letter)] = {{"cells", use.cells}, {"free", use.is_free}};
    if (!use.names.empty()) json["terrain"][std::string(1, letter)]["stands_for"] = use.names;
  }
  if (info.frame) json["level"] = frame_json(*info.frame);
  if (info.octree) json["octree"] = octree_json(*info.octree, info.octree_build_ns);
  return json;
}

}  // namespace

MapInfo survey(const World& world, const std::string& name, const Rules& rules) {
  MapInfo info{name, world.hash(), world.dimensions(), world.extent()};
  if (world.level() != nullptr) info.frame = world.level()->frame;
  const bool cut_corners = resolved(rules, world.dimensions()).cut_corners;
  for (const std::uint64_t size :
       Islands(BitRows(passable_world(world, rules), rules.terrain), cut_corners).sizes()) {
    ++info.islands;
    info.free_cells += size;
    info.largest_island = std::max(info.largest_island, size);
  }
  const auto counts = count_letters(world);
  for (std::size_t code = 0; code < counts.size(); ++code) {
    const auto letter = static_cast<char>(code);
    if (counts[code] == 0) continue;
    info.terrain[letter] = {counts[code], rules.terrain.is_free(letter),
                            names_of(letter, world.legend())};
  }
  if (const Voxels* voxels = world.voxels()) {
    const Stopwatch building;
    const Octree octree(*voxels);
    info.octree_build_ns = building.elapsed_ns();
    info.octree = octree.statistics();
  }
  return info;
}

std::string render(const MapInfo& info, Format format) {
  const Document document{facts(info),
                          info.octree ? leaf_table(*info.octree) : terrain_table(info)};
  return render_facts(to_json(info), document, format);
}

}  // namespace navbench::detail
