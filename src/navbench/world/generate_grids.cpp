// Mazes, rooms, random fields and caves.
#include <algorithm>
#include <array>

#include "navbench/world/generate_kinds.hpp"

namespace navbench::detail {
namespace {

constexpr Extent default_size{256, 256};

/// A grid that is being drawn.
class Canvas {
 public:
  explicit Canvas(Extent size) : size_(size), letters_(size.cells(), Terrain::open_letter) {}

  /// True outside.
  bool is_wall(Cell cell) const {
    return !size_.contains(cell) || letters_[index(cell)] == Terrain::wall_letter;
  }
  /// Does nothing outside.
  void set(Cell cell, bool wall) {
    if (!size_.contains(cell)) return;
    letters_[index(cell)] = wall ? Terrain::wall_letter : Terrain::open_letter;
  }
  Grid grid() const { return {size_.width, size_.height, letters_}; }

 private:
  std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * size_.width + cell.x;
  }

  Extent size_;
  std::string letters_;
};

/// Asks `is_wall` about each cell, row by row.
template <class Test>
Canvas paint(Extent size, Test is_wall) {
  Canvas canvas(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) canvas.set({x, y}, is_wall(Cell{x, y}));
  }
  return canvas;
}

/// Calls `join` for each edge of a random depth-first spanning tree, which has long, winding paths.
template <class Join>
void span_lattice(Extent lattice, Random& random, Join join) {
  constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  Canvas visited(lattice);
  visited.set({}, true);
  for (std::vector<Cell> trail{{}}; !trail.empty();) {
    std::array<Cell, steps.size()> choices{};
    std::size_t count = 0;
    for (const Cell step : steps) {
      if (!visited.is_wall(trail.back() + step)) choices[count++] = trail.back() + step;
    }
    if (count == 0) {
      trail.pop_back();
      continue;
    }
    const Cell next = choices[random.below(count)];
    join(trail.back(), next);
    visited.set(next, true);
    trail.push_back(next);
  }
}

World draw_maze(const Recipe& recipe, Random& random) {
  const int corridor = recipe.length("corridor");
  return draw_floor_plan(recipe.size, corridor, corridor, recipe.share("loops"), random);
}

World draw_rooms(const Recipe& recipe, Random& random) {
  return draw_floor_plan(recipe.size, recipe.length("room"), recipe.length("door"),
                         recipe.share("loops"), random);
}

Canvas noise(const Recipe& recipe, Random& random) {
  return paint(recipe.size,
               [&, density = recipe.share("density")](Cell) { return random.chance(density); });
}

World draw_random(const Recipe& recipe, Random& random) { return noise(recipe, random).grid(); }

/// A cellular automaton: each cell becomes what most of the 3x3 block around it is.
World draw_caves(const Recipe& recipe, Random& random) {
  constexpr int passes = 8;
  Canvas rock = noise(recipe, random);
  for (int pass = 0; pass < passes; ++pass) {
    rock = paint(recipe.size, [&](Cell cell) {
      int walls = 0;
      for (int i = 0; i < 9; ++i) walls += rock.is_wall(cell + Cell{i % 3 - 1, i / 3 - 1}) ? 1 : 0;
      return walls >= 5;
    });
  }
  return rock.grid();
}

}  // namespace

Grid draw_floor_plan(Extent size, int room, int door, double loops, Random& random) {
  const int pitch = room + 1;
  Canvas plan = paint(size, [&](Cell at) { return at.x % pitch == room || at.y % pitch == room; });
  const Extent lattice{(size.width + room) / pitch, (size.height + room) / pitch};

  // Opens the wall between two rooms, unless it is open. The map's edge may cut a room short.
  const auto open_door = [&](Cell a, Cell b) {
    const Cell corner{std::min(a.x, b.x) * pitch, std::min(a.y, b.y) * pitch};
    const bool side_by_side = a.y == b.y;
    const int span = std::min(room, side_by_side ? size.height - corner.y : size.width - corner.x);
    const auto wall_cell = [&](int i) {
      return corner + (side_by_side ? Cell{room, i} : Cell{i, room});
    };
    for (int i = 0; i < span; ++i) {
      if (!plan.is_wall(wall_cell(i))) return;
    }
    const int width = std::min(door, span);
    const int first = random.between(0, span - width);
    for (int i = first; i < first + width; ++i) plan.set(wall_cell(i), false);
  };

  span_lattice(lattice, random, open_door);
  for (int y = 0; y < lattice.height; ++y) {
    for (int x = 0; x < lattice.width; ++x) {
      for (const Cell next : {Cell{x + 1, y}, Cell{x, y + 1}}) {
        if (lattice.contains(next) && random.chance(loops)) open_door({x, y}, next);
      }
    }
  }
  return plan.grid();
}

Generator maze_generator() {
  return {"maze",
          "winding corridors and dead ends",
          WorldKind::grid,
          default_size,
          {{"corridor", "the width of a corridor", 3, true},
           {"loops", "the chance of each further opening, which makes a loop", 0}},
          draw_maze};
}

Generator rooms_generator() {
  return {"rooms",
          "square rooms joined by doors",
          WorldKind::grid,
          default_size,
          {{"room", "the side of a room", 15, true},
           {"door", "the width of a door", 2, true},
           {"loops", "the chance of each further opening, which makes a loop", 0.5}},
          draw_rooms};
}

Generator random_generator() {
  return {"random",
          "single blocked cells, scattered evenly",
          WorldKind::grid,
          {128, 128},
          {{"density", "the share of cells that start blocked", 0.2}},
          draw_random};
}

Generator caves_generator() {
  return {"caves",
          "caverns and passages, some of them sealed off",
          WorldKind::grid,
          default_size,
          {{"density", "the share of cells that start blocked", 0.46}},
          draw_caves};
}

}  // namespace navbench::detail
