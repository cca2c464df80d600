// Straight and diagonal rays across a grid, found a word of cells at a time.
//
// Each straight move has a copy of the bit grid, turned so that the move runs along the rows and
// upwards through the bits. A ray's end is then the lowest set bit of a word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "navbench/domain/cells/compass.hpp"

namespace navbench::detail {

/// A ray goes `steps` cells, and ends on a stop or just before a wall.
struct Ray {
  int steps;
  bool ends_on_stop;

  int steps_before_stop() const { return steps - (ends_on_stop ? 1 : 0); }
};

class Rays {
 public:
  /// `marks` has a byte for each cell, by rows: `wall`, or a bit for each straight move whose rays
  /// stop there.
  Rays(Extent extent, const std::vector<std::uint8_t>& marks);
  static constexpr std::uint8_t wall = 1U << Compass::straight_moves;
  static constexpr std::uint8_t stop_for_all = wall - 1;

  /// Changes a cell's mark. Rays are right again once `join` has had every changed cell.
  void set_mark(Cell cell, unsigned mark);
  /// Tells each window in the rows and columns of `box` whether those after it lead to a stop.
  void join(Box box);

  /// Whether the cell stops the rays that run to the right.
  bool is_stop(Cell cell) const {
    return place(cell, Compass::horizontal(true)).sight().is_from_a_stop();
  }

  Ray straight(Cell from, unsigned move) const { return place(from, move).sight().ray(); }

  /// Calls `visit(steps, horizontal_sight, vertical_sight)` at `from`, and then at each cell along
  /// the diagonal, for as long as that is legal and `visit` returns true. Returns the steps taken.
  template <class Visit>
  int walk_diagonal(Cell from, unsigned move, Visit visit) const {
    const Cell step = Compass::diagonal_step(move);
    Sight row = turned_[Compass::sides(move)[0]].place(from.y, from.x * step.x).sight();
    Sight column = turned_[Compass::sides(move)[1]].place(from.x, from.y * step.y).sight();
    for (int steps = 0;; ++steps) {
      if (!visit(steps, row, column) || ((row.seen.walls | column.seen.walls) & next_cell) != 0) {
        return steps;
      }
      row = row.from.diagonal_neighbour(step.y).sight();
      if ((row.seen.walls & own_cell) != 0) return steps;
      column = column.from.diagonal_neighbour(step.x).sight();
    }
  }

  auto along_row(Cell from, bool right) const {
    return place(from, Compass::horizontal(right)).sight();
  }

  /// Calls `visit(y, leftward_sight, rightward_sight)` at each cell above or below `from`, as far
  /// as the first wall.
  template <class Visit>
  void walk_column(Cell from, bool down, Visit visit) const {
    Place left = place(from, Compass::horizontal(false));
    Place right = place(from, Compass::horizontal(true));
    const int step = down ? 1 : -1;
    for (int y = from.y + step; static_cast<std::size_t>(y) < right.rows; y += step) {
      left.row += step;
      right.row += step;
      const Sight rightward = right.sight();
      if ((rightward.seen.walls & own_cell) != 0) return;
      visit(y, left.sight(), rightward);
    }
  }

  /// Whether the route is legal, and its straight part passes no stop.
  bool is_open(Cell from, const Route& route) const;

  std::size_t bytes() const;

 private:
  using Word = std::uint64_t;
  static constexpr Word own_cell = 1;
  static constexpr Word next_cell = 2;
  /// A window starts at every 32nd cell, so nearly that many lie ahead of any cell.
  static constexpr std::size_t pitch = 32;

  /// The cells that a window holds. Its last bit stands for the rest of the row: it is always a
  /// wall, and also a stop if the row goes on to one.
  static constexpr std::size_t span = 63;
  static constexpr Word last_bit = Word{1} << span;

  /// Beyond the map the cells are walls.
  struct Window {
    Word walls = ~Word{0};
    Word stops = 0;

    Window from(std::size_t cell) const { return {walls >> cell, stops >> cell}; }
    Word stops_before_wall() const { return stops & (walls ^ (walls - 1)); }
    /// The last of the `stops` of the window before this one.
    Word stop_ahead() const { return from(span - pitch).stops_before_wall() != 0 ? last_bit : 0; }
  };

  struct Sight;

  struct Place {
    const Window* row;
    std::size_t rows;
    std::size_t cell;

    const Window& window() const { return row[cell / pitch * rows]; }
    Place diagonal_neighbour(int rows_across) const { return {row + rows_across, rows, cell + 1}; }
    Sight sight() const;
  };

  /// The windows of neighbouring rows lie side by side, so a diagonal reads memory in order.
  struct Turned {
    std::size_t rows = 0;
    /// The place in its row of the cell 0,0.
    int first = 0;
    std::vector<Window> windows;

    Place place(int row, int along) const {
      return {windows.data() + row, rows, static_cast<unsigned>(first + along)};
    }
  };

  /// What a cell sees of its row.
  struct Sight {
    Place from;
    /// From that cell on.
    Window seen;

    bool is_from_a_stop() const { return (seen.stops & own_cell) != 0; }
    bool leads_to_a_stop() const { return seen.stops_before_wall() > own_cell; }

    /// May say no for more than half a window.
    bool is_clear_for(int steps) const {
      return std::countr_zero(seen.walls | (seen.stops & ~own_cell)) > steps;
    }

    Ray ray() const {
      Word ends = seen.walls | (seen.stops & ~own_cell);
      Place at = from;
      while (at.cell % pitch + std::countr_zero(ends) == span) {
        at.cell += span - at.cell % pitch;
        const Window rest = at.sight().seen;
        ends = rest.walls | rest.stops;
      }
      const int end = static_cast<int>(at.cell - from.cell) + std::countr_zero(ends);
      return {end - (leads_to_a_stop() ? 0 : 1), leads_to_a_stop()};
    }
  };

  Place place(Cell cell, unsigned move) const {
    const Cell step = Compass::step[move];
    return turned_[move].place(step.x != 0 ? cell.y : cell.x, cell.x * step.x + cell.y * step.y);
  }

  std::array<Turned, Compass::straight_moves> turned_;
};

inline Rays::Sight Rays::Place::sight() const { return {*this, window().from(cell % pitch)}; }

}  // namespace navbench::detail
