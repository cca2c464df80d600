#include "navbench/world/grid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/error.hpp"

namespace navbench {

void Grid::check_size(int width, int height) {
  // How far the limit can be raised, with the cells and a border still numbered in 31 bits.
  constexpr std::uint64_t most_cells = max_cells + max_cells / 2;
  if (width < 1 || height < 1) {
    throw InputError(fmt::format("a map of {}x{} has no cells", width, height));
  }
  if (width > max_side || height > max_side || Extent{width, height}.cells() > most_cells) {
    throw InputError(fmt::format("a map of {}x{} is too large: the limits are {} cells, {} a side",
                                 width, height, most_cells, max_side));
  }
}

Grid::Grid(int width, int height, std::string_view letters) : extent_{width, height} {
  check_size(width, height);
  if (letters.size() != extent_.cells()) {
    throw InputError(fmt::format("a map of {}x{} needs {} letters, not {}", width, height,
                                 extent_.cells(), letters.size()));
  }
  const std::size_t band_size = static_cast<std::size_t>(width) * band_rows;
  for (std::size_t first = 0; first < letters.size(); first += band_size) {
    bands_.push_back(std::make_shared<const std::string>(letters.substr(first, band_size)));
  }
}

template <class Write>
Grid Grid::rewritten(Box box, Write write) const {
  const Box inside = clipped(box, extent_);
  Grid next = *this;
  if (inside.empty()) return next;
  const auto [low, high] = inside;
  for (int band = low.y / band_rows; band <= high.y / band_rows; ++band) {
    std::string letters = *bands_[band];
    const int top = band * band_rows;
    for (int y = std::max(low.y, top); y <= std::min(high.y, top + band_rows - 1); ++y) {
      write(Cell{low.x, y}, &letters[std::ptrdiff_t{y - top} * width() + low.x],
            high.x - low.x + 1);
    }
    next.bands_[band] = std::make_shared<const std::string>(std::move(letters));
  }
  return next;
}

Grid Grid::edited(Box box, char letter) const {
  return rewritten(box,
                   [&](Cell, char* letters, int count) { std::fill_n(letters, count, letter); });
}

Grid Grid::patched(Cell corner, const Grid& patch) const {
  if (corner.x >= width() || corner.y >= height()) return *this;
  const Box box{corner, corner + Cell{patch.width() - 1, patch.height() - 1}};
  return rewritten(box, [&](Cell first, char* letters, int count) {
    patch.row(first.y - corner.y).copy(letters, count, first.x - corner.x);
  });
}

}  // namespace navbench
