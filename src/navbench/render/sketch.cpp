#include "navbench/render/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "navbench/render/palette.hpp"

namespace navbench::detail {
namespace {

/// Shorter or more links than these only blot out the cells.
constexpr double min_link_pixels = 10;
constexpr std::size_t max_links = 4000;
constexpr std::size_t max_steps = 50'000;

constexpr int first_shade = static_cast<int>(Shade::first);

}  // namespace

Colour colour_of(Shade shade) {
  if (shade == Shade::frontier) return palette::frontier;
  return palette::order((static_cast<int>(shade) - first_shade) / palette::shades);
}

std::uint64_t for_each_step(const StepSource& steps, std::optional<std::uint64_t> expanded,
                            const std::function<void()>& restart,
                            const std::function<bool(const TraceEvent&, Shade)>& visit) {
  const double last = std::max(static_cast<double>(expanded.value_or(0)) - 1, 1.0);
  double order = 0;
  std::uint64_t outside = 0;
  restart();
  steps([&](std::span<const TraceEvent> batch, bool begins) {
    if (begins && order > 0) {
      order = 0;
      outside = 0;
      restart();
    }
    for (const TraceEvent& event : batch) {
      if (!is_expansion(event)) {
        visit(event, Shade::frontier);
        continue;
      }
      const auto shade = std::lround(std::min(order++ / last, 1.0) * palette::shades);
      if (!visit(event, static_cast<Shade>(first_shade + shade))) ++outside;
    }
  });
  return outside;
}

bool Sketch::touches_frame(const TraceEvent& event) const {
  if (!is_interval(event)) return frame_.shows(event.node);
  const auto corners = {frame_.spot(event.parent), frame_.spot(first_end(event)),
                        frame_.spot(last_end(event))};
  const auto [left, right] = std::ranges::minmax(corners, {}, &Spot::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Spot::y);
  return right.x >= 0 && left.x <= frame_.width() && bottom.y >= 0 && top.y <= frame_.height();
}

void Sketch::add(const TraceEvent& event, Shade shade) {
  if (event.node != event.parent) {
    const auto [x, y, z] = event.node - event.parent;
    excess_ += std::max({std::abs(x), std::abs(y), std::abs(z)}) - 1;
  }
  if (!touches_frame(event)) return;
  if (is_interval(event) && is_expansion(event)) ++cones_;
  note_link(event);
  if (has_too_many_) return paint(event, shade);
  steps_.push_back({event, shade});
  if (steps_.size() <= max_steps) return;
  has_too_many_ = true;
  for (const Step& step : std::exchange(steps_, {})) paint(step.event, step.shade);
}

void Sketch::paint(const TraceEvent& event, Shade shade) {
  if (tiles_.empty()) tiles_.resize(frame_.tiles());
  if (is_interval(event) && is_expansion(event)) {
    // A cone holds much of its parent's, so it gets only the ground that it won.
    frame_.for_each_row_of(
        {frame_.spot(event.parent), frame_.spot(first_end(event)), frame_.spot(last_end(event))},
        [&](std::size_t begin, std::size_t end) {
          for (std::size_t tile = begin; tile < end; ++tile)
            tiles_[tile] = tiles_[tile] < Shade::first ? shade : tiles_[tile];
        });
  }
  if (!frame_.shows(event.node)) return;
  Shade& tile = tiles_[frame_.tile(event.node)];
  // Expansions go on top, which leaves the frontier showing.
  if (tile == Shade::none || (is_expansion(event) && (!is_interval(event) || tile < Shade::first)))
    tile = shade;
}

void Sketch::note_link(const TraceEvent& event) {
  const Position node = event.node;
  if (node == event.parent || is_interval(event) || last_links_.size() > max_links) return;
  const Spot from = frame_.spot(event.parent);
  const Spot to = frame_.spot(node);
  const std::tuple key{node.x, node.y, node.z};
  last_links_.erase(key);
  if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) >= min_link_pixels)
    last_links_[key] = {from, to};
}

std::vector<std::vector<Spot>> Sketch::links() const {
  if (last_links_.size() > max_links) return {};
  std::vector<std::vector<Spot>> links;
  links.reserve(last_links_.size());
  for (const auto& [node, link] : last_links_) links.push_back(link);
  return links;
}

}  // namespace navbench::detail
