#include "navbench/render/floor_panels.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

/// Cuts a line wherever its height passes from one storey's band to the next.
std::vector<Leg> cut_by_storey(const Floors& floors, const std::vector<Position>& line) {
  if (line.empty()) return {};
  std::vector<Leg> legs{{floors.storey_at(line.front().z), {line.front()}}};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Position from = line[i - 1];
    const Position to = line[i];
    for (const std::size_t last = floors.storey_at(to.z); legs.back().storey != last;) {
      const std::size_t here = legs.back().storey;
      const std::size_t next = here < last ? here + 1 : here - 1;
      const double height = floors.storeys[std::max(here, next)].from;
      const Position cut = between(from, to, (height - from.z) / (to.z - from.z));
      legs.back().points.push_back(cut);
      legs.push_back({next, {cut}});
    }
    legs.back().points.push_back(to);
  }
  return legs;
}

}  // namespace

const Floor* floor_on(const Floors& floors, std::size_t storey, Cell cell) {
  for (const Floor& floor : floors.at(cell)) {
    if (floors.storey_at(floor.high) == storey) return &floor;
  }
  return nullptr;
}

std::size_t storey_of(const Floors& floors, Position point) {
  const Cell cell = cell_at(point);
  const Floor* floor = centre_of(cell) == point ? floors.kept(cell) : nullptr;
  return floors.storey_at(floor != nullptr ? floor->high : point.z);
}

std::vector<Leg> legs_of(const Level& level, const Path& path) {
  std::vector<Position> laid = level.points_of(path);
  for (Position& point : laid) point = level.to_cells(point);
  return cut_by_storey(*level.floors, laid);
}

std::vector<Leg> outlines_of(const Floors& floors,
                             const std::vector<std::vector<Position>>& polygons) {
  std::vector<Leg> legs;
  for (std::vector<Position> outline : polygons) {
    outline.push_back(outline.front());
    std::ranges::move(cut_by_storey(floors, outline), std::back_inserter(legs));
  }
  return legs;
}

std::vector<Leg> ledges_of(const FloorGraph& graph) {
  const Floors& floors = graph.floors();
  std::vector<Leg> ledges;
  // By storey, side and last cell. Nodes come row by row, so a ledge only grows at its end.
  std::map<std::tuple<std::size_t, int, int, int>, std::size_t> growing;
  for (const auto& [cell, next] : graph.places()) {
    for (const int side : {0, 2}) {
      if (next[side] != FloorGraph::none) continue;
      const Cell across = FloorGraph::sides[side];
      const Cell along{across.y, across.x};
      const std::size_t storey = storey_of(floors, centre_of(cell));
      Cell beyond = cell + across;
      const Floor* other = floor_on(floors, storey, beyond);
      if (other == nullptr) continue;
      beyond.z = floors.z_of(beyond, *other);
      if (graph.node_at(beyond) == FloorGraph::none) continue;
      const Position end = centre_of(cell) + Position{0.5, 0.5};
      const auto before = growing.find({storey, side, cell.x - along.x, cell.y - along.y});
      const std::size_t ledge = before != growing.end() ? before->second : ledges.size();
      if (ledge == ledges.size()) ledges.push_back({storey, {end - centre_of(along), end}});
      ledges[ledge].points.back() = end;
      growing[{storey, side, cell.x, cell.y}] = ledge;
    }
  }
  return ledges;
}

FloorPanels::FloorPanels(const FloorGraph& graph, const FloorGraph& passable, int size,
                         const View& view)
    : passable_(&passable) {
  const Floors& floors = graph.floors();
  for (std::size_t storey = 0; storey < floors.storeys.size(); ++storey) {
    Panel& panel = panels_.emplace_back(graph.plan_of(storey), Rules(), view, size);
    panel.draw_heights([&](Cell cell) { return floor_on(floors, storey, cell); },
                       floors.storeys[storey].usual);
  }
  for (const auto& [cell, next] : graph.places()) {
    if (passable.node_at(cell) != FloorGraph::none) continue;
    paint(cell, palette::tight);
    panel_of(cell).marks_.tight = true;
  }
  for (const auto& [storey, points] : ledges_of(graph)) {
    Panel& panel = panels_[storey];
    panel.add(panel.stroke(points, palette::wall, 1.5));
    panel.marks_.ledges = true;
  }
}

void FloorPanels::paint(Cell cell, Colour colour) {
  Panel& panel = panel_of(cell);
  if (panel.frame_.shows(centre_of(cell)))
    panel.tiles_.colours[panel.frame_.tile(centre_of(cell))] = colour;
}

std::size_t FloorPanels::draw_islands() {
  const std::vector<std::uint32_t> ids = passable_->island_ids();
  std::vector<double> cells(ids.empty() ? 0 : std::ranges::max(ids) + 1);
  for (const std::uint32_t id : ids) ++cells[id];
  const std::vector<Colour> colours = Panel::island_colours(cells);
  for (FloorGraph::Node node = 0; node < passable_->size(); ++node)
    paint(passable_->places()[node].cell, colours[ids[node]]);
  for (Panel& panel : panels_) panel.marks_.forget_tints();
  return cells.size();
}

void FloorPanels::draw_navmesh(const std::vector<std::vector<Position>>& polygons) {
  const std::vector<Leg> outlines = outlines_of(passable_->floors(), polygons);
  std::vector<std::size_t> in_view(panels_.size());
  for (const auto& [storey, points] : outlines)
    in_view[storey] += panels_[storey].frame_.shows(points.front()) ? 1 : 0;
  for (const auto& [storey, points] : outlines)
    panels_[storey].draw_navmesh_edges(points, in_view[storey]);
}

std::uint64_t FloorPanels::draw_search(Query query, const Result& result, const StepSource& steps) {
  const std::uint64_t outside = draw_steps(result, steps);
  draw_path(result.path);
  const auto [start, goal] = result.snapped.value_or(query);
  draw_endpoint(start, /*is_goal=*/false);
  draw_goal(goal);
  return outside;
}

std::uint64_t FloorPanels::draw_steps(const Result& result, const StepSource& steps) {
  const Frame& frame = panels_.front().frame_;
  std::vector<Sketch> sketches;
  const std::uint64_t outside = for_each_step(
      steps, result.expanded, [&] { sketches.assign(panels_.size(), Sketch(frame)); },
      [&](TraceEvent event, Shade shade) {
        Sketch& sketch = sketches[storey_of(passable_->floors(), event.node)];
        event.parent.z = event.node.z = 0;
        sketch.add(event, shade);
        return frame.shows(event.node);
      });
  for (std::size_t storey = 0; storey < panels_.size(); ++storey)
    panels_[storey].draw_steps(sketches[storey]);
  return outside;
}

void FloorPanels::draw_path(const Path& path) {
  const std::vector<Leg> legs = legs_of(passable_->level(), path);
  for (const auto& [storey, points] : legs) panels_[storey].draw_path({.points = points});
  const auto mark = [this](std::size_t storey, Position point, Climb climb) {
    Panel& panel = panels_[storey];
    std::ranges::move(climb_mark(panel.frame_.spot(point), climb),
                      std::back_inserter(panel.strokes_));
    (climb == Climb::up     ? panel.marks_.goes_up
     : climb == Climb::down ? panel.marks_.goes_down
                            : panel.marks_.arrives) = true;
  };
  for (std::size_t i = 1; i < legs.size(); ++i) {
    const std::size_t from = legs[i - 1].storey;
    const auto& [to, points] = legs[i];
    mark(from, points.front(), to > from ? Climb::up : Climb::down);
    mark(to, points.front(), Climb::arrives);
  }
}

void FloorPanels::draw_endpoint(Cell cell, bool is_goal) {
  panel_of(cell).draw_endpoint(Cell{cell.x, cell.y}, is_goal);
}

}  // namespace navbench::detail
