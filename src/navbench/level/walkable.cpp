#include "navbench/level/walkable.hpp"

#include <numeric>
#include <string>

#include "navbench/core/boxes.hpp"
#include "navbench/core/terrain.hpp"
#include "navbench/level/columns.hpp"

namespace navbench::detail {
namespace {

/// The part of a triangle in one cell's column.
struct Piece {
  float low;
  float high;
  bool is_level_enough;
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

/// Adds the floors among one column's pieces, from the lowest up. Pieces with too little room
/// between them make one solid, whose top is a floor if it is within a step of level ground.
void add_floors(std::span<Piece> pieces, const GroundAgent& agent, std::vector<Floor>& floors) {
  std::ranges::sort(pieces, {}, &Piece::low);
  for (auto solid = pieces.begin(); solid != pieces.end();) {
    float top = solid->high;
    auto end = solid + 1;
    for (; end != pieces.end() && (end->low <= top || end->low - top < agent.headroom); ++end) {
      top = std::max(top, end->high);
    }
    std::sort(solid, end, [](const Piece& a, const Piece& b) { return a.high > b.high; });
    Floor floor{top, top};
    bool has_ground = false;
    for (; solid != end && floor.low - solid->high <= agent.step; ++solid) {
      if (!solid->is_level_enough) continue;
      floor.low = std::min(floor.low, solid->low);
      has_ground = true;
    }
    if (has_ground) floors.push_back(floor);
    solid = end;
  }
}

/// For each floor, how many can be walked to from it. Those that `counts` refuses get 0.
template <class Test>
std::vector<std::uint32_t> ground_sizes(const Floors& floors, Test counts) {
  std::vector<std::uint32_t> parents(floors.all.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](const Floor& floor) {
    auto at = static_cast<std::uint32_t>(&floor - floors.all.data());
    while (parents[at] != at) at = parents[at] = parents[parents[at]];
    return at;
  };
  for_each_cell(box_of(floors.extent), [&](Cell cell) {
    for (const Floor& floor : floors.at(cell)) {
      for (const Cell earlier : {cell - Cell{1, 0}, cell - Cell{0, 1}}) {
        for (const Floor& other : floors.at(earlier)) {
          if (!counts(floor) || !counts(other) || !floors.joins(floor, other)) continue;
          const std::uint32_t joined = root(other);
          parents[root(floor)] = joined;
        }
      }
    }
  });
  std::vector<std::uint32_t> sizes(parents.size());
  for (const Floor& floor : floors.all) sizes[root(floor)] += counts(floor) ? 1 : 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = sizes[root(floors.all[i])];
  return sizes;
}

}  // namespace

Floors find_floors(const Mesh& mesh, const LevelFrame& frame, Extent extent, GroundAgent agent) {
  agent.stands_on_backs = is_mostly_ceiling(mesh, frame, agent);
  Floors floors{extent, agent};
  const auto for_each_piece = [&](auto visit) {
    for_each_triangle(mesh, frame, [&](const Triangle& triangle) {
      const bool is_level_enough = agent.can_stand_on(triangle);
      for_each_column(triangle, [&](int x, int y, double low, double high) {
        if (!extent.contains({x, y})) return;
        visit(floors.index({x, y}),
              Piece{static_cast<float>(low), static_cast<float>(high), is_level_enough});
      });
    });
  };
  // A counting sort by cell, which fills each cell's stretch from its end.
  std::vector<std::size_t> first(extent.cells() + 1);
  for_each_piece([&](std::size_t cell, Piece) { ++first[cell]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Piece> pieces(first.back());
  for_each_piece([&](std::size_t cell, Piece piece) { pieces[--first[cell]] = piece; });

  floors.first.reserve(first.size());
  floors.first.push_back(0);
  for (std::size_t cell = 0; cell < extent.cells(); ++cell) {
    add_floors({pieces.data() + first[cell], pieces.data() + first[cell + 1]}, agent, floors.all);
    floors.first.push_back(static_cast<std::uint32_t>(floors.all.size()));
  }
  return floors;
}

std::uint64_t choose_floors(Floors& floors, std::array<double, 2> heights) {
  const auto sizes = ground_sizes(
      floors, [&](Floor floor) { return floor.high >= heights[0] && floor.low <= heights[1]; });
  floors.chosen.assign(floors.extent.cells(), Floors::none);
  std::uint64_t with_choice = 0;
  for (std::size_t cell = 0; cell < floors.chosen.size(); ++cell) {
    std::uint32_t& best = floors.chosen[cell];
    int candidates = 0;
    for (std::uint32_t floor = floors.first[cell]; floor < floors.first[cell + 1]; ++floor) {
      if (sizes[floor] == 0) continue;
      if (candidates++ == 0 || sizes[floor] >= sizes[best]) best = floor;
    }
    with_choice += candidates > 1 ? 1 : 0;
  }
  return with_choice;
}

Grid walkable_grid(const Floors& floors) {
  std::string letters;
  letters.reserve(floors.extent.cells());
  for_each_cell(box_of(floors.extent), [&](Cell cell) {
    const Floor* floor = floors.kept(cell);
    // A grid cannot bar the way between two free cells. The higher is the one that holds the wall.
    const auto is_far_below = [&](Cell step) {
      const Floor* other = floors.kept(cell + step);
      return other != nullptr && floor->low - other->high > floors.agent.step;
    };
    constexpr std::array<Cell, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const bool is_free = floor != nullptr && std::ranges::none_of(steps, is_far_below);
    letters += is_free ? Terrain::open_letter : Terrain::wall_letter;
  });
  return {floors.extent.width, floors.extent.height, letters};
}

}  // namespace navbench::detail
