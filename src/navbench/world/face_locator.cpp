#include "navbench/world/face_locator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace navbench::detail {
namespace {

std::size_t bucket_of(double place, std::size_t count) {
  return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(count - 1)));
}

}  // namespace

FaceLocator::FaceLocator(const PolygonMesh& mesh)
    : mesh_(&mesh), bounds_(mesh.bounds()), rounding_(mesh.rounding()) {
  if (mesh.faces() > 0) {
    const Position size = bounds_.high - bounds_.low;
    const double faces = mesh.faces();
    per_unit_ = std::min(std::sqrt(faces / (size.x * size.y)), faces / std::max(size.x, size.y));
    columns_ += static_cast<std::size_t>(size.x * per_unit_);
    rows_ += static_cast<std::size_t>(size.y * per_unit_);
  }
  first_.resize(columns_ * rows_ + 1);
  for (Index face = 0; face < mesh.faces(); ++face)
    for_each_bucket(face, [&](std::size_t bucket) { ++first_[bucket]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  listed_.resize(first_.back());
  for (Index face = mesh.faces(); face-- > 0;)
    for_each_bucket(face, [&](std::size_t bucket) { listed_[--first_[bucket]] = face; });
}

std::size_t FaceLocator::column_of(double x) const {
  return bucket_of((x - bounds_.low.x) * per_unit_, columns_);
}

std::size_t FaceLocator::row_of(double y) const {
  return bucket_of((y - bounds_.low.y) * per_unit_, rows_);
}

/// It takes a row at a time, so that a thin slanting face is not listed in all of its box.
template <class Visit>
void FaceLocator::for_each_bucket(Index face, Visit visit) const {
  const double margin = 2 * rounding_;
  const Index first = mesh_->first_edge[face];
  const Index end = mesh_->first_edge[face + 1];
  const auto at = [this](Index edge) { return mesh_->vertices[mesh_->edges[edge].vertex]; };
  double least_y = INFINITY;
  double most_y = -INFINITY;
  for (Index edge = first; edge < end; ++edge) {
    least_y = std::min(least_y, at(edge).y);
    most_y = std::max(most_y, at(edge).y);
  }
  for (std::size_t row = row_of(least_y - margin); row <= row_of(most_y + margin); ++row) {
    const double low = bounds_.low.y + static_cast<double>(row) / per_unit_ - margin;
    const double high = low + 1 / per_unit_ + 2 * margin;
    double least_x = INFINITY;
    double most_x = -INFINITY;
    for (Index edge = first; edge < end; ++edge) {
      const Position a = at(edge);
      const Position b = at(mesh_->next_edge(face, edge));
      if (a.y == b.y || std::max(a.y, b.y) < low || std::min(a.y, b.y) > high) continue;
      for (const double y : {low, high}) {
        const double x = between(a, b, std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0)).x;
        least_x = std::min(least_x, x);
        most_x = std::max(most_x, x);
      }
    }
    if (least_x > most_x) continue;
    for (auto column = column_of(least_x - margin); column <= column_of(most_x + margin); ++column)
      visit(row * columns_ + column);
  }
}

bool FaceLocator::touches(Index face, Index edge, Position point) const {
  const Position from = mesh_->vertices[mesh_->edges[edge].vertex];
  const Position along = mesh_->vertices[mesh_->edges[mesh_->next_edge(face, edge)].vertex] - from;
  const Position offset = point - from;
  const Position off = offset - along * std::clamp(dot(offset, along) / dot(along, along), 0., 1.);
  return dot(off, off) <= rounding_ * rounding_;
}

bool FaceLocator::holds(Index face, Position point) const {
  const double reach = rounding_ * rounding_;
  bool is_inside = true;
  bool is_on_border = false;
  for (Index edge = mesh_->first_edge[face]; edge < mesh_->first_edge[face + 1]; ++edge) {
    const Position from = mesh_->vertices[mesh_->edges[edge].vertex];
    const Position along =
        mesh_->vertices[mesh_->edges[mesh_->next_edge(face, edge)].vertex] - from;
    const Position offset = point - from;
    const double left = along.x * offset.y - along.y * offset.x;
    if (left * left > reach * dot(along, along)) {
      if (left < 0) return false;
      continue;
    }
    is_inside = false;
    is_on_border = is_on_border || touches(face, edge, point);
  }
  return is_inside || is_on_border;
}

void FaceLocator::find(Position point, std::vector<Index>& faces) const {
  faces.clear();
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return;
  const std::size_t bucket = row_of(point.y) * columns_ + column_of(point.x);
  for (Index place = first_[bucket]; place < first_[bucket + 1]; ++place) {
    if (holds(listed_[place], point)) faces.push_back(listed_[place]);
  }
}

}  // namespace navbench::detail
