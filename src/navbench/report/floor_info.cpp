#include "navbench/report/floor_info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/report/facts.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {
namespace {

/// Rounded as every message shows it.
double height_in(const Level& level, double in_cells) {
  return parse_number<double>(format_height(level, in_cells)).value();
}

/// Without the noise of multiplying by a size such as 0.1.
double area_in(const Level& level, std::uint64_t cells) {
  const double area = static_cast<double>(cells) * level.frame.cell_size * level.frame.cell_size;
  return parse_number<double>(fmt::format("{:.12g}", area)).value_or(area);
}

std::vector<std::uint64_t> island_sizes(const FloorGraph& graph) {
  std::vector<std::uint64_t> sizes;
  for (const std::uint32_t id : graph.island_ids()) {
    if (id >= sizes.size()) sizes.resize(id + 1);
    ++sizes[id];
  }
  return sizes;
}

Table floor_table(const std::vector<FloorInfo>& floors) {
  Table table{{{"floor", true},
               {"height", true},
               {"lowest", true},
               {"highest", true},
               {"cells", true},
               {"area", true},
               {"islands", true},
               {"leads to"}}};
  const auto length = [](double value) { return fmt::format("{:.9g}", value); };
  for (const FloorInfo& floor : floors) {
    table.rows.push_back(
        {std::to_string(table.rows.size()), length(floor.height), length(floor.lowest),
         length(floor.highest), grouped(floor.cells), length(floor.area), grouped(floor.islands),
         floor.leads_to.empty() ? "none" : fmt::to_string(fmt::join(floor.leads_to, ", "))});
  }
  return table;
}

Json floor_json(const FloorInfo& floor) {
  return {{"height", floor.height},    {"lowest", floor.lowest}, {"highest", floor.highest},
          {"cells", floor.cells},      {"area", floor.area},     {"islands", floor.islands},
          {"leads_to", floor.leads_to}};
}

/// A row for each floor, which repeats the facts of the whole.
Table floor_rows(const Json& facts, const std::vector<FloorInfo>& floors) {
  Table table;
  for (const FloorInfo& floor : floors) {
    Json row = facts;
    row["floor"] = table.rows.size();
    const Json own = floor_json(floor);
    for (const auto& field : own.items()) row["floor_" + field.key()] = field.value();
    const Table flat = flat_table(row);
    table.columns = flat.columns;
    table.rows.push_back(flat.rows.front());
  }
  return table;
}

}  // namespace

std::vector<FloorInfo> survey_floors(const FloorGraph& graph) {
  const Level& level = graph.level();
  std::vector<FloorInfo> floors;
  for (const Storey& storey : graph.floors().storeys) {
    floors.push_back({height_in(level, storey.usual), height_in(level, storey.lowest),
                      height_in(level, storey.highest)});
  }
  const auto storey_of = [&](FloorGraph::Node node) {
    return graph.floors().storey_at(graph.floors().kept(graph.places()[node].cell)->high);
  };
  const std::vector<std::uint32_t> ids = graph.island_ids();
  std::set<std::pair<std::size_t, std::uint32_t>> islands;
  for (FloorGraph::Node node = 0; node < graph.size(); ++node) {
    const std::size_t storey = storey_of(node);
    FloorInfo& floor = floors[storey];
    ++floor.cells;
    if (islands.insert({storey, ids[node]}).second) ++floor.islands;
    for (const FloorGraph::Node next : graph.places()[node].next) {
      if (next != FloorGraph::none && storey_of(next) != storey)
        floor.leads_to.insert(storey_of(next));
    }
  }
  for (FloorInfo& floor : floors) floor.area = area_in(level, floor.cells);
  return floors;
}

std::string floor_title(std::size_t number, const FloorInfo& floor) {
  return fmt::format("floor {}, height {:.9g}", number, floor.height);
}

std::string render_floor_info(const Map& map, const std::string& name, const Rules& rules,
                              Format format) {
  const Map passable = map->passable(rules);
  const FloorGraph& graph = *passable->floors();
  const std::vector<FloorInfo> floors = survey_floors(graph);
  const std::vector<std::uint64_t> islands = island_sizes(graph);
  const std::uint64_t largest = islands.empty() ? 0 : std::ranges::max(islands);
  const std::string hash = map->hash();
  const Extent extent = graph.extent();
  Json json{{"map", name},
            {"map_hash", hash},
            {"dimensions", map->dimensions()},
            {"width", extent.width},
            {"height", extent.height},
            {"depth", extent.depth},
            {"free_cells", graph.size()},
            {"islands", islands.size()},
            {"largest_island", largest}};
  if (format == Format::csv) return to_csv(floor_rows(json, floors));
  Table facts{{{}, {}},
              {{"map", name},
               {"size", map->size()},
               {"free cells", grouped(graph.size())},
               {"islands", describe_islands(islands.size(), largest, graph.size())},
               {"hash", hash}}};
  if (!graph.level().is_in_cells) {
    json["level"] = frame_json(graph.level().frame);
    facts.rows.push_back({"level", describe_frame(graph.level().frame)});
  }
  for (const FloorInfo& floor : floors) json["floors"].push_back(floor_json(floor));
  return render_facts(json, {facts, floor_table(floors)}, format);
}

}  // namespace navbench::detail
