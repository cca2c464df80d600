#include "navbench/explore/step_list.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/render/panel.hpp"

namespace navbench::detail::explore {
namespace {

constexpr int bits_each = 21;

bool is_expansion(const TraceEvent& event) { return event.kind == TraceEvent::Kind::expand; }

bool is_index(double at) { return at >= 0 && at < (1 << bits_each) && static_cast<int>(at) == at; }

bool is_cell(Position point) { return is_index(point.x) && is_index(point.y) && is_index(point.z); }

Cell as_cell(Position point) {
  return {static_cast<int>(point.x), static_cast<int>(point.y), static_cast<int>(point.z)};
}

}  // namespace

void StepSurvey::add(Events events) {
  for (const TraceEvent& event : events) {
    are_cells_ = are_cells_ && is_cell(event.node);
    has_intervals_ = has_intervals_ || is_interval(event);
    if (++count_ > most_sparse || is_expansion(event)) continue;
    const auto [x, y, z] = event.node - event.parent;
    // On floors a step may climb several cells, and in voxels nothing leaps only upwards.
    are_sparse_ = are_sparse_ || std::max(std::abs(x), std::abs(y)) > 1;
    if (event.node != event.parent || event.g != 0) continue;
    from_start_ = from_start_ || event.node == ends_.start;
    from_goal_ = from_goal_ || (event.node == ends_.goal && ends_.goal != ends_.start);
  }
}

StepKind StepSurvey::kind(bool may_be_cells) const {
  if (count_ == 0) return StepKind::none;
  if (has_intervals_) return StepKind::intervals;
  const bool are_dense = !are_sparse_ || count_ > most_sparse;
  return may_be_cells && are_cells_ && are_dense ? StepKind::cells : StepKind::points;
}

StepPicture::StepPicture(const Slice& slice, std::uint64_t expansions)
    : slice_(slice),
      raster_(slice.blank()),
      shades_each_(253.5 / static_cast<double>(std::max<std::uint64_t>(expansions, 2) - 1)) {}

void StepPicture::add(Events events) {
  const Box box = slice_.box();
  for (const TraceEvent& event : events) {
    const double shade =
        is_expansion(event) ? 2 + shades_each_ * static_cast<double>(expanded_++) : 1;
    if (!is_cell(event.node) || !box.contains(as_cell(event.node))) continue;
    raster_.cells[slice_.index(as_cell(event.node))] =
        static_cast<std::uint8_t>(std::min(shade, 255.0));
  }
}

StepLister::StepLister(std::size_t expected_events) {
  list_.expands.reserve(expected_events);
  list_.nodes.reserve(expected_events);
  list_.parents.reserve(expected_events);
  list_.g.reserve(expected_events);
  list_.f.reserve(expected_events);
  list_.points.reserve(expected_events / 2);
}

std::size_t StepLister::KeyHash::operator()(const Key& key) const {
  std::size_t hash = 0;
  for (const double number : key) hash = hash * 31 + std::hash<double>()(number);
  return hash;
}

std::uint32_t StepLister::number_of(Position point, Position span, Position root) {
  const bool is_point = span == Position();
  const auto slot = [&]() -> std::uint32_t& {
    if (!is_point || !is_cell(point))
      return others_[{point.x, point.y, point.z, span.x, span.y, span.z, root.x, root.y, root.z}];
    const auto [x, y, z] = as_cell(point);
    const auto row = (static_cast<std::uint64_t>(z) << bits_each | y) << bits_each;
    return rows_[row | x / Row().size()][x % Row().size()];
  };
  std::uint32_t& number = slot();
  if (number == 0) {
    if (!is_point) {
      list_.spans.resize(list_.points.size());
      list_.spans.push_back(span);
    }
    list_.points.push_back(point);
    number = static_cast<std::uint32_t>(list_.points.size());
  }
  return number - 1;
}

void StepLister::add(Events events) {
  // Most events have the last expansion for their parent.
  std::optional<std::uint32_t> last_parent;
  for (const TraceEvent& event : events) {
    const bool has_root = is_interval(event);
    const std::uint32_t node =
        has_root ? number_of(event.node, event.half_span, event.parent) : number_of(event.node);
    if (!has_root && event.parent == event.node) {
      last_parent = node;
    } else if (!last_parent || list_.points[*last_parent] != event.parent) {
      last_parent = number_of(event.parent);
    }
    if (is_expansion(event))
      list_.step_starts.push_back(static_cast<std::uint32_t>(this->events()));
    list_.expands.push_back(is_expansion(event) ? 1 : 0);
    list_.nodes.push_back(node);
    list_.parents.push_back(*last_parent);
    list_.g.push_back(event.g);
    list_.f.push_back(event.f);
  }
}

StepList StepLister::finish() && {
  if (!list_.spans.empty()) list_.spans.resize(list_.points.size());
  return std::move(list_);
}

}  // namespace navbench::detail::explore
