// A level with all its floors in a picture: a panel for each storey, seen from above.
#pragma once

#include <vector>

#include "navbench/render/panel.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {

/// The floor of a cell that is on a storey, or null.
const Floor* floor_on(const Floors& floors, std::size_t storey, Cell cell);
/// The storey on which a cell, or any point among the cells, is drawn.
std::size_t storey_of(const Floors& floors, Position point);

/// A part of a line that stays on one storey. It begins where the part before it ends.
struct Leg {
  std::size_t storey = 0;
  std::vector<Position> points{};
};

/// Of a path that is laid on the floor.
std::vector<Leg> legs_of(const Level& level, const Path& path);
/// Of the outlines of polygons.
std::vector<Leg> outlines_of(const Floors& floors,
                             const std::vector<std::vector<Position>>& polygons);
/// The lines between cells of one storey that lie side by side, where no step leads across.
std::vector<Leg> ledges_of(const FloorGraph& graph);

/// The graphs must outlive it.
class FloorPanels {
 public:
  /// Draws the floors and their heights. `passable` has the cells where the agent fits. The view is
  /// that of each storey's plan.
  FloorPanels(const FloorGraph& graph, const FloorGraph& passable, int size, const View& view = {});

  /// Colours the islands in order of size, alike on every storey, and returns how many there are.
  std::size_t draw_islands();
  void draw_navmesh(const std::vector<std::vector<Position>>& polygons);
  /// As `Panel::draw_search`, with a mark wherever the path goes on to another storey.
  std::uint64_t draw_search(Query query, const Result& result, const StepSource& steps);
  void draw_goal(Cell goal) { draw_endpoint(goal, /*is_goal=*/true); }

  /// By storey.
  const std::vector<Panel>& panels() const { return panels_; }

 private:
  Panel& panel_of(Cell cell) { return panels_[storey_of(passable_->floors(), centre_of(cell))]; }
  void paint(Cell cell, Colour colour);
  std::uint64_t draw_steps(const Result& result, const StepSource& steps);
  void draw_path(const Path& path);
  void draw_endpoint(Cell cell, bool is_goal);

  const FloorGraph* passable_;
  std::vector<Panel> panels_;
};

}  // namespace navbench::detail
