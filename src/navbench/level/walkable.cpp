#include "navbench/level/walkable.hpp"

#include <functional>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/level/columns.hpp"

namespace navbench::detail {
namespace {

/// The part of a triangle in one cell's column.
struct Piece {
  float low;
  float high;
  std::uint32_t triangle : 30;
  std::uint32_t is_level_enough : 1;
  /// It would be level enough, if it faced up.
  std::uint32_t faces_down : 1;
};

/// The octagon round some pieces of one column, seen from above. Each tread of a stair reaches out
/// of that of the treads above it. The top of a block that has another stacked on it does not.
class Cover {
 public:
  Cover(const Mesh& mesh, const LevelFrame& frame, Cell cell)
      : mesh_(&mesh), frame_(&frame), cell_(cell) {}

  /// Whether the last of `pieces` reaches out of the others. They begin where they did last time.
  bool shows_last(std::span<const Piece> pieces) {
    while (count_ + 1 < pieces.size()) add(pieces[count_++]);
    return add(pieces[count_++]);
  }

 private:
  bool add(const Piece& piece) {
    constexpr double rounding = 1e-4;
    constexpr std::array<Position, 8> directions{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    if (!piece.is_level_enough) return false;
    const Fragment part = Fragment(triangle_in_cells(*mesh_, *frame_, piece.triangle))
                              .within(&Position::y, cell_.y)
                              .within(&Position::x, cell_.x);
    bool shows = false;
    for (std::size_t i = 0; i < directions.size(); ++i) {
      const double reach = part.reach_along(directions[i]);
      shows |= reach > reaches_[i] + rounding;
      reaches_[i] = std::max(reaches_[i], reach);
    }
    return shows;
  }

  const Mesh* mesh_;
  const LevelFrame* frame_;
  Cell cell_;
  std::size_t count_ = 0;
  std::array<double, 8> reaches_{-INFINITY, -INFINITY, -INFINITY, -INFINITY,
                                 -INFINITY, -INFINITY, -INFINITY, -INFINITY};
};

/// Right winding shows at least as much floor as ceiling, give or take an overhang.
bool is_mostly_ceiling(const Mesh& mesh, const LevelFrame& frame, GroundAgent agent) {
  agent.stands_on_backs = true;
  double floor = 0;
  double ceiling = 0;
  for_each_triangle(mesh, frame, [&](const Triangle& triangle) {
    const double upward = normal_of(triangle).z;
    if (agent.can_stand_on(triangle)) (upward > 0 ? floor : ceiling) += std::abs(upward);
  });
  return ceiling > 1.25 * floor;
}

/// Whether more faces above it point up than down, as over the underside of a solid. The pieces are
/// sorted by `low`.
bool is_closed_by(std::span<const Piece> above) {
  int balance = 0;
  // A face is often several pieces, at one height.
  std::array<float, 2> last{NAN, NAN};
  for (const Piece& piece : above) {
    if (!piece.is_level_enough && !piece.faces_down) continue;
    if (std::exchange(last.at(piece.faces_down), piece.low) != piece.low)
      balance += piece.faces_down ? -1 : 1;
  }
  return balance > 0;
}

/// Adds the floors among one column's pieces, from the lowest up. Pieces with too little room
/// between them make one solid, whose top is a floor if it is within a step of level ground. Calls
/// `on_back(height, is_overhead)` for each top that is no floor, and faces down.
void add_floors(std::span<Piece> pieces, const Cover& nothing, const GroundAgent& agent,
                std::vector<Floor>& floors, auto on_back) {
  std::ranges::sort(pieces, {}, &Piece::low);
  for (auto solid = pieces.begin(); solid != pieces.end();) {
    const float bottom = solid->low;
    float top = solid->high;
    auto end = solid + 1;
    for (; end != pieces.end() && (end->low <= top || end->low - top < agent.headroom); ++end) {
      top = std::max(top, end->high);
    }
    std::sort(solid, end, [](const Piece& a, const Piece& b) { return a.high > b.high; });
    Floor floor{top, top, end == pieces.end() ? INFINITY : end->low};
    const bool is_lowest = solid == pieces.begin();
    // On top of a wall, it is the rim of a ceiling.
    const bool is_back = solid->faces_down && top - bottom < agent.headroom;
    bool has_ground = false;
    Cover cover = nothing;
    for (const auto highest = solid; solid != end && floor.low - solid->high <= agent.step;
         ++solid) {
      const bool is_step_down = has_ground && solid->high < floor.low;
      if (!solid->is_level_enough || (is_step_down && !cover.shows_last({highest, solid + 1})))
        continue;
      floor.low = std::min(floor.low, solid->low);
      has_ground = true;
    }
    if (has_ground) floors.push_back(floor);
    if (!has_ground && is_back && !is_closed_by({end, pieces.end()})) on_back(top, !is_lowest);
    solid = end;
  }
}

/// Of the faces that point down with open air above them, which are floors that were wound the
/// wrong way, and not ceilings. Over anything else, they are if they lie level with a larger floor.
class Backs {
 public:
  void operator()(float height, bool is_overhead) {
    ++(is_overhead ? overhead_[layer_of(height)] : lowest_);
  }

  std::uint64_t count_floors(const std::vector<Floor>& floors) const {
    std::unordered_map<long, std::uint64_t> beside;
    for (const Floor& floor : overhead_.empty() ? std::span<const Floor>() : floors)
      ++beside[layer_of(floor.high)];
    std::uint64_t count = lowest_;
    for (const auto& [height, backs] : overhead_) count += backs < beside[height] ? backs : 0;
    return count;
  }

 private:
  static long layer_of(float height) { return std::lround(64 * height); }

  std::uint64_t lowest_ = 0;
  std::unordered_map<long, std::uint64_t> overhead_;
};

/// The floors of one column of `height` voxels.
void add_floors(auto is_free, int height, float lift, Floors& floors) {
  for (int z = 0; z < height; ++z) {
    const int bottom = z;
    while (z < height && is_free(z)) ++z;
    const float top = static_cast<float>(bottom) + lift;
    const float ceiling = z == height ? INFINITY : static_cast<float>(z) + lift;
    if (z > bottom && ceiling - top >= floors.agent.headroom)
      floors.all.push_back({top, top, ceiling});
  }
}

}  // namespace

Floors find_floors(const Mesh& mesh, const LevelFrame& frame, Extent extent, GroundAgent agent) {
  agent.stands_on_backs = agent.stands_on_backs || is_mostly_ceiling(mesh, frame, agent);
  Floors floors{extent, agent};
  const auto for_each_piece = [&](auto visit) {
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
      const Triangle triangle = triangle_in_cells(mesh, frame, index);
      const bool is_level_enough = agent.can_stand_on(triangle);
      const bool faces_down = agent.can_stand_on({triangle[0], triangle[2], triangle[1]});
      for_each_column(triangle, [&](int x, int y, double low, double high) {
        if (!extent.contains({x, y})) return;
        visit(floors.index({x, y}), Piece{static_cast<float>(low), static_cast<float>(high), index,
                                          is_level_enough, faces_down});
      });
    }
  };
  // A counting sort by cell, which fills each cell's stretch from its end.
  std::vector<std::size_t> first(extent.cells() + 1);
  for_each_piece([&](std::size_t cell, Piece) { ++first[cell]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Piece> pieces(first.back());
  for_each_piece([&](std::size_t cell, Piece piece) { pieces[--first[cell]] = piece; });

  Backs backs;
  floors.first.reserve(first.size());
  floors.first.push_back(0);
  for_each_cell(box_of(extent), [&](Cell cell) {
    const std::size_t at = floors.index(cell);
    add_floors({pieces.data() + first[at], pieces.data() + first[at + 1]}, {mesh, frame, cell},
               agent, floors.all, std::ref(backs));
    floors.first.push_back(static_cast<std::uint32_t>(floors.all.size()));
  });
  floors.facing_down = backs.count_floors(floors.all);
  return floors;
}

Floors find_floors(const Voxels& voxels, Up up, float lift, GroundAgent agent, std::size_t most) {
  Extent box = voxels.extent();
  if (up == Up::y) std::swap(box.height, box.depth);
  Floors floors{{box.width, box.height}, agent};
  floors.first.reserve(floors.extent.cells() + 1);
  floors.first.push_back(0);
  for_each_cell(box_of(floors.extent), [&](Cell cell) {
    if (floors.all.size() > most) return;
    const auto is_free = [&](int z) {
      return voxels.is_free(up == Up::y ? Cell{cell.x, z, cell.y} : Cell{cell.x, cell.y, z});
    };
    add_floors(is_free, box.depth, lift, floors);
    floors.first.push_back(static_cast<std::uint32_t>(floors.all.size()));
  });
  return floors;
}

}  // namespace navbench::detail
