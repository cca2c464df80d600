#include "navbench/domain/cells/rays.hpp"

#include <algorithm>

namespace navbench::detail {

Rays::Rays(Extent extent, const std::vector<std::uint8_t>& marks) {
  constexpr std::ptrdiff_t cells = pitch;
  for (unsigned move = 0; move < Compass::straight_moves; ++move) {
    const Cell step = Compass::step[move];
    const std::ptrdiff_t length = step.x != 0 ? extent.width : extent.height;
    const std::ptrdiff_t next_cell_mark = std::ptrdiff_t{step.y} * extent.width + step.x;
    const std::ptrdiff_t next_row_mark = step.x != 0 ? extent.width : 1;
    Turned& turned = turned_[move];
    turned.rows = step.x != 0 ? extent.height : extent.width;
    turned.first = next_cell_mark < 0 ? static_cast<int>(length - 1) : 0;
    turned.windows.resize((length / pitch + 1) * turned.rows);

    // Against the move, so that each window is the next one with more cells shifted in.
    for (std::ptrdiff_t start = length / cells * cells; start >= 0; start -= cells) {
      for (std::size_t row = 0; row < turned.rows; ++row) {
        Window* window = &turned.windows[start / pitch * turned.rows + row];
        Window bits = start + cells <= length ? window[turned.rows] : Window();
        const Word stop_ahead = bits.stop_ahead();
        for (std::ptrdiff_t cell = std::min(start + cells, length); cell-- > start;) {
          const unsigned mark = marks[row * next_row_mark + (cell - turned.first) * next_cell_mark];
          bits = {2 * bits.walls + mark / wall, 2 * bits.stops + (mark >> move & 1U)};
        }
        *window = {bits.walls | last_bit, (bits.stops & ~last_bit) | stop_ahead};
      }
    }
  }
}

void Rays::set_mark(Cell cell, unsigned mark) {
  for (unsigned move = 0; move < Compass::straight_moves; ++move) {
    const Place at = place(cell, move);
    auto& windows = turned_[move].windows;
    const auto set = [&](Window& window, std::size_t bit) {
      const Word others = ~(Word{1} << bit);
      window = {(window.walls & others) | Word{mark / wall} << bit,
                (window.stops & others) | Word{mark >> move & 1U} << bit};
    };
    // Windows overlap, so the one before may hold the cell too.
    const std::size_t own = &at.window() - windows.data();
    const std::size_t bit = at.cell % pitch;
    set(windows[own], bit);
    if (at.cell >= pitch && bit + pitch < span) set(windows[own - at.rows], bit + pitch);
  }
}

void Rays::join(Box box) {
  for (unsigned move = 0; move < Compass::straight_moves; ++move) {
    auto& [rows, first, windows] = turned_[move];
    const auto across = Compass::step[move].x != 0 ? &Cell::y : &Cell::x;
    for (int row = box.low.*across; row <= box.high.*across; ++row) {
      for (std::size_t next = windows.size() - rows + row; next >= rows; next -= rows) {
        Word& stops = windows[next - rows].stops;
        stops = (stops & ~last_bit) | windows[next].stop_ahead();
      }
    }
  }
}

bool Rays::is_open(Cell from, const Route& route) const {
  const auto is_short = [&](int steps, auto... /*sights*/) { return steps < route.diagonal_steps; };
  if (walk_diagonal(from, route.diagonal_move, is_short) < route.diagonal_steps) {
    return false;
  }
  const Cell turn = Compass::after(from, route.diagonal_move, route.diagonal_steps);
  return straight(turn, route.straight_move).steps >= route.straight_steps;
}

std::size_t Rays::bytes() const {
  std::size_t windows = 0;
  for (const Turned& turned : turned_) windows += turned.windows.size();
  return windows * sizeof(Window);
}

}  // namespace navbench::detail
