// One map in a picture, and what is drawn on it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/render/palette.hpp"
#include "navbench/render/sketch.hpp"
#include "navbench/render/view.hpp"
#include "navbench/render/window.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::detail {

struct Floor;
struct PolygonMesh;

/// For `palette::shaded`, by letter.
std::array<float, 256> dearness_of_letters(const Rules& rules);

std::vector<Position> outline_of(const PolygonMesh& mesh, std::uint32_t face);

/// The start is a ring, and the goal is a ring with a dot.
std::vector<Stroke> endpoint_mark(Spot spot, double width, bool is_goal);

/// Where a path leaves a storey, or comes to one.
enum class Climb : std::uint8_t { up, down, arrives };

/// A triangle that points up or down, or a dot.
std::vector<Stroke> climb_mark(Spot spot, Climb climb);

/// What a legend must explain, besides a search.
struct CostMarks {
  bool dear = false;
  bool cheap = false;
  bool tight = false;
  bool obstacles = false;
  bool plain_path = false;
  bool heights = false;
  bool navmesh = false;
  bool mesh_links = false;
  bool mesh_walls = false;
  bool intervals = false;
  bool towers = false;
  bool route = false;
  bool footprint = false;
  bool ledges = false;
  bool goes_up = false;
  bool goes_down = false;
  bool arrives = false;
  bool flaws = false;

  /// For when the free cells have been painted over.
  void forget_tints() { dear = cheap = heights = false; }
};

class Panel {
 public:
  /// Places, each with a share of the worst flaw, in rising order.
  using Shares = std::vector<std::pair<Cell, double>>;

  /// Draws the walls, costs and obstacles. In a projection, darker means more voxels in the way.
  Panel(const World& world, const Rules& rules, View view, int size);
  /// Draws the faces, with their walls and links. y runs down, as on a grid.
  Panel(const PolygonMesh& mesh, int size, const std::optional<Window>& part = {});

  /// For each island, by its rank in size.
  static std::vector<Colour> island_colours(const std::vector<double>& sizes);
  /// Colours the islands in order of size, and returns how many there are. Voxels need a slice,
  /// and only the islands in it count.
  std::size_t draw_islands();
  /// The same, on a panel of this mesh.
  std::size_t draw_islands(const PolygonMesh& mesh);
  /// The expanded nodes, the frontier, the parent links that are long enough to see, and the path.
  /// An expanded interval comes with its cone, which is the ground between it and its root.
  /// Returns how many expansions lie outside the frame.
  std::uint64_t draw_search(Query query, const Result& result, const StepSource& steps);
  std::uint64_t draw_search(Query query, const Result& result, const Trace& trace);
  /// Marks a further goal, on top of a search.
  void draw_goal(Cell goal) { draw_endpoint(goal, /*is_goal=*/true); }
  /// The towers, the positions that are forbidden, and the waypoints.
  void draw_towers(const std::vector<Box>& towers, const std::vector<Cell>& forbidden,
                   const std::vector<Cell>& waypoints);
  /// Where a heuristic fails for one goal.
  void draw_flaws(const Shares& shares, Cell worst, Cell goal);
  /// The outlines of a navmesh's polygons.
  void draw_navmesh(const std::vector<std::vector<Position>>& polygons);
  /// The edges that the faces of a mesh share.
  void draw_mesh_links(const PolygonMesh& mesh);
  /// The path that the search took without its obstacles.
  void draw_plain_path(const Path& path);

  const CostMarks& cost_marks() const { return marks_; }
  const View& view() const { return view_; }
  const Frame& frame() const { return frame_; }
  const Tiles& tiles() const { return tiles_; }
  /// They lie over the tiles, and under the strokes.
  const std::vector<Fill>& fills() const { return fills_; }
  const std::vector<Stroke>& strokes() const { return strokes_; }

 private:
  friend class FloorPanels;
  friend class GraphPanel;

  /// What must still show of a tile under the steps of a search, in shares of `full`.
  struct Ground {
    static constexpr double full = palette::shades;
    static std::int8_t of(double share) {
      return static_cast<std::int8_t>(std::lround(share * full));
    }

    std::int8_t wall = 0;
    std::int8_t rise = 0;
    /// Below 0 for cheap terrain.
    std::int8_t dearness = 0;
  };

  template <class Visit>
  void for_each_cell(Box box, bool free, Visit visit) const;
  Box seen() const { return view_.box(free_->extent()); }

  void draw_heights(const World& world);
  /// Only what is above `plain` is shaded.
  void draw_heights(const std::function<const Floor*(Cell)>& floor_at, float plain);
  void draw_faces(const PolygonMesh& mesh,
                  const std::function<Colour(std::size_t)>& colour_of_face);
  /// The edges of a mesh, as one of so many. Too many for strokes are painted on the tiles.
  void draw_edges(const std::vector<Position>& line, Colour colour, std::size_t count);
  void draw_navmesh_edges(const std::vector<Position>& line, std::size_t count);
  void draw_costs(const World& world, const Rules& rules);
  void draw_obstacle(const Obstacle& obstacle);
  /// The outline of the cells that the agent covers there.
  void draw_footprint(Cell position);
  void draw_endpoint(Cell cell, bool is_goal);
  void draw_endpoint(Position point, bool is_goal);
  void draw_steps(Sketch& sketch);
  void draw_intervals(Sketch& sketch, bool are_few);
  void draw_nodes(Sketch& sketch, double dot_width);
  void draw_shades(const std::vector<Shade>& shades);
  void turn_fills_into_tiles();
  void draw_path(const Path& path);
  Stroke stroke(const std::vector<Position>& points, Colour colour, double width) const;
  /// These two keep only what lies in the frame.
  void add(Stroke line);
  void fill(const std::vector<Position>& outline, Colour colour);

  /// A mesh has no cells, and so not these. It has tiles only where shapes would be too many.
  std::shared_ptr<const BitRows> free_;
  bool cut_corners_ = false;
  Endpoints endpoints_ = Endpoints::centres;
  Extent footprint_{1, 1, 1};
  View view_;
  Frame frame_;
  Tiles tiles_;
  std::vector<Fill> fills_;
  std::vector<Stroke> strokes_;
  /// How many of the first strokes are the rings of obstacles.
  std::size_t rings_ = 0;
  /// For each tile, or empty on a mesh whose faces are drawn as shapes.
  std::vector<Ground> ground_;
  CostMarks marks_;
};

}  // namespace navbench::detail
