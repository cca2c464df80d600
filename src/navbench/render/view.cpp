#include "navbench/render/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/render/clipping.hpp"
#include "navbench/render/window.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view axis_names = "xyz";

std::optional<int> parse_axis(std::string_view typed) {
  const std::string name = lowercase(trimmed(typed));
  const auto axis = axis_names.find(name);
  if (name.size() != 1 || axis == std::string_view::npos) return std::nullopt;
  return static_cast<int>(axis);
}

double coordinate(Position position, int axis) {
  return std::array{position.x, position.y, position.z}[axis];
}

int divided_up(int count, int by) { return (count + by - 1) / by; }

}  // namespace

View View::projection(std::string_view typed) {
  if (const auto axis = parse_axis(typed)) return {*axis};
  throw InputError(fmt::format("--project takes x, y or z, not {}", quote(typed)));
}

View View::slice(std::string_view typed, Extent extent) {
  const auto parts = split(typed, '=');
  const std::array sides{extent.width, extent.height, extent.depth};
  auto axis = parse_axis(parts.front());
  auto layer = parse_number<int>(trimmed(parts.back()));
  if (parts.size() == 1 && axis) layer = sides[*axis] / 2;
  if (parts.size() == 1 && !axis) axis = 2;
  if (parts.size() > 2 || !axis || !layer) {
    throw InputError(
        fmt::format("--slice takes an axis and a layer, as in z=12, not {}", quote(typed)));
  }
  if (*layer < 0 || *layer >= sides[*axis]) {
    throw InputError(fmt::format("there is no layer {}: {} runs from 0 to {}", *layer,
                                 axis_names[*axis], sides[*axis] - 1));
  }
  return {*axis, layer};
}

View View::around(std::span<const Position> points, Extent extent) const {
  const auto along = cell_axes[axis];
  Box face = box_of(extent);
  face.high.*along = 0;
  View cropped{axis, layer, cells_around(points, face)};
  if (cropped.part) cropped.part->high.*along = box_of(extent).high.*along;
  return cropped;
}

bool View::holds(Position position) const {
  return !layer || std::floor(coordinate(position, axis) + 0.5) == *layer;
}

Box View::box(Extent extent) const {
  Box seen = part.value_or(box_of(extent));
  const auto member = cell_axes[axis];
  if (layer) seen.low.*member = seen.high.*member = *layer;
  return seen;
}

std::vector<std::vector<Position>> View::parts_held(const std::vector<Position>& path) const {
  if (!layer) return {path};
  std::vector<std::vector<Position>> parts;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Position a = path[i - 1];
    const Position b = path[i];
    const double rise = coordinate(b, axis) - coordinate(a, axis);
    const double offset = *layer - coordinate(a, axis);
    if (rise == 0) {
      if (std::abs(offset) <= 0.5) parts.push_back({a, b});
      continue;
    }
    const double enters = std::clamp((offset - 0.5) / rise, 0.0, 1.0);
    const double leaves = std::clamp((offset + 0.5) / rise, 0.0, 1.0);
    if (enters != leaves) parts.push_back({between(a, b, enters), between(a, b, leaves)});
  }
  return parts;
}

std::string View::caption() const {
  return layer ? fmt::format("{} = {}", axis_names[axis], *layer)
               : fmt::format("seen along {}", axis_names[axis]);
}

std::string View::part_caption() const {
  std::string text;
  for (int shown = 0; part && shown < 3; ++shown) {
    if (shown == axis) continue;
    text += fmt::format("{}{} {} to {}", text.empty() ? "" : ", ", axis_names[shown],
                        part->low.*cell_axes[shown], part->high.*cell_axes[shown]);
  }
  return text;
}

Frame::Frame(Extent extent, View view, int size)
    : extent_(extent), axis_(view.axis), is_cropped_(view.part.has_value()) {
  const Box box = view.box(extent);
  const Extent seen = extent_of(box);
  corner_.x += axis_ == 0 ? box.low.y : box.low.x;
  corner_.y += axis_ == 2 ? box.low.y : extent.depth - 1 - box.high.z;
  const int across = axis_ == 0 ? seen.height : seen.width;
  const int down = axis_ == 2 ? seen.height : seen.depth;
  const int longer = std::max(across, down);
  tile_cells_ = divided_up(longer, size);
  tile_pixels_ = std::max(size / longer, 1);
  columns_ = divided_up(across, tile_cells_);
  rows_ = divided_up(down, tile_cells_);
}

Frame::Frame(Position low, Position high, int size, bool is_cropped) : is_cropped_(is_cropped) {
  const int margin = is_cropped ? 0 : std::min(12, size / 4);
  const Position sides = high - low;
  cell_size_ = std::max(sides.x, sides.y) / (size - 2 * margin);
  corner_ = low - Position{cell_size_, cell_size_} * margin;
  columns_ = std::max(static_cast<int>(std::lround(sides.x / cell_size_)) + 2 * margin, 1);
  rows_ = std::max(static_cast<int>(std::lround(sides.y / cell_size_)) + 2 * margin, 1);
}

Tiles Frame::blank() const {
  return {.side = tile_pixels_, .columns = columns_, .colours = std::vector(tiles(), white)};
}

std::size_t Frame::tile(Position position) const {
  const Spot flat = flattened(position);
  const auto index = [this](double cells, int count) {
    return static_cast<std::size_t>(std::clamp<double>(cells / tile_cells_, 0, count - 1));
  };
  return index(flat.y, rows_) * columns_ + index(flat.x, columns_);
}

Spot Frame::spot(Position position) const {
  const Spot flat = flattened(position);
  return {flat.x * cell_pixels(), flat.y * cell_pixels()};
}

bool Frame::shows(Position position) const {
  const auto [x, y] = spot(position);
  return x >= 0 && x <= width() && y >= 0 && y <= height();
}

void Frame::for_each_row_of(std::vector<Spot> outline,
                            const std::function<void(std::size_t, std::size_t)>& visit) const {
  for (Spot& spot : outline) spot = {spot.x / tile_pixels_, spot.y / tile_pixels_};
  for_each_span(outline, columns_, rows_, [&](int row, int begin, int end) {
    const std::size_t first = static_cast<std::size_t>(row) * columns_;
    visit(first + begin, first + end);
  });
}

Spot Frame::flattened(Position position) const {
  return {((axis_ == 0 ? position.y : position.x) - corner_.x) / cell_size_,
          ((axis_ == 2 ? position.y : extent_.depth - 1 - position.z) - corner_.y) / cell_size_};
}

}  // namespace navbench::detail
