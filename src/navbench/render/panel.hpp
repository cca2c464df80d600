// One map in a picture, and what is drawn on it.
//
// The hues are from Okabe and Ito's and Paul Tol's schemes for colour-blind readers, and match
// those of the Python plots.
#pragma once

#include <string>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/core/trace.hpp"
#include "navbench/render/view.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::detail {

namespace palette {
inline constexpr Colour wall{0x45, 0x4a, 0x54};
inline constexpr Colour path{0xd5, 0x5e, 0x00};
inline constexpr Colour frontier{0xaa, 0x33, 0x77};
inline constexpr Colour link{0x4d, 0x62, 0x73};
inline constexpr Colour obstacle{0x00, 0x00, 0x00};
inline constexpr Colour plain_path{0x00, 0x72, 0xb2};
inline constexpr Colour dear{0x8c, 0x51, 0x0a};
inline constexpr Colour cheap{0x5e, 0x4f, 0xa2};
inline constexpr Colour tight{0xc9, 0xcc, 0xd2};
inline constexpr Colour tower{0x00, 0x72, 0xb2};
inline constexpr Colour forbidden{0xe6, 0x9f, 0x00};
inline constexpr Colour navmesh{0x00, 0x72, 0xb2};
inline constexpr Colour high_ground{0xd9, 0xc2, 0x94};
inline constexpr Colour mark{0x00, 0x00, 0x00};

/// Light for the first expansion, at share 0, and dark for the last, at 1.
Colour order(double share);
/// `ground` under terrain whose `dearness` is from -1, the cheapest, to 1.
Colour shaded(Colour ground, double dearness);
}  // namespace palette

/// The start is a ring, and the goal is a ring with a dot.
std::vector<Stroke> endpoint_mark(Spot spot, double width, bool is_goal);

/// What a legend must explain, besides a search.
struct CostMarks {
  bool dear = false;
  bool cheap = false;
  bool tight = false;
  bool obstacles = false;
  bool plain_path = false;
  bool heights = false;
  bool navmesh = false;
  bool towers = false;
  bool route = false;
};

class Panel {
 public:
  /// Draws the walls, costs and obstacles. In a projection, darker means more voxels in the way.
  Panel(const World& world, const Rules& rules, View view, int size);

  /// Colours the islands in order of size, and returns how many are in view. Voxels need a slice.
  std::size_t draw_islands();
  /// The expanded nodes, the frontier, the parent links that are long enough to see, and the path.
  void draw_search(Query query, const Result& result, const Trace& trace);
  /// The cells that `built` has blocked, the positions that are forbidden, and the waypoints.
  void draw_towers(const World& built, const Terrain& terrain, const std::vector<Cell>& forbidden,
                   const std::vector<Cell>& waypoints);
  /// The outlines of a navmesh's polygons.
  void draw_navmesh(const std::vector<std::vector<Position>>& polygons);
  /// The path that the search took without its obstacles.
  void draw_plain_path(const Path& path);

  const CostMarks& cost_marks() const { return marks_; }
  const View& view() const { return view_; }
  const Frame& frame() const { return frame_; }
  const Tiles& tiles() const { return tiles_; }
  const std::vector<Stroke>& strokes() const { return strokes_; }

 private:
  template <class Visit>
  void for_each_cell(bool free, Visit visit) const;

  void draw_heights(const World& world);
  void draw_costs(const World& world, const Rules& rules);
  void draw_obstacle(const Obstacle& obstacle);
  void draw_links(const Trace& trace);
  void draw_nodes(const Trace& trace);
  void draw_path(const Path& path);
  Stroke stroke(const std::vector<Position>& points, Colour colour, double width) const;

  BitRows free_;
  bool cut_corners_;
  View view_;
  Frame frame_;
  Tiles tiles_;
  std::vector<Stroke> strokes_;
  /// For each tile, or empty on a map without terrain costs.
  std::vector<float> dearness_;
  CostMarks marks_;
};

}  // namespace navbench::detail
