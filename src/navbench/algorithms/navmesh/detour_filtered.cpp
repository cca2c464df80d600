#include "navbench/algorithms/navmesh/detour_filtered.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace navbench::detail {
namespace {

double length_of(Position step) { return std::sqrt(step.x * step.x + step.y * step.y); }

/// Where the shortest way from `from` to `goal` meets a portal. Detour takes the middle, which is
/// far off on the long sides of thin pieces.
Position best_crossing(Portal portal, Position from, Position goal) {
  // Off the ends, so that no piece can be crossed in no length, and so for nothing.
  constexpr double margin = 0.25;
  const Position along = portal.right - portal.left;
  const double length = length_of(along);
  const double before = std::abs(cross(along, from - portal.left));
  const double after = std::abs(cross(along, goal - portal.left));
  if (length <= 2 * margin || before + after == 0) return portal.left + along * 0.5;
  const Position aim = between(from, goal, before / (before + after));
  const double offset = std::clamp(dot(aim - portal.left, along) / length, margin, length - margin);
  return portal.left + along * (offset / length);
}

}  // namespace

void FilteredSearch::start(const DetourMesh& mesh, const CostModel& prices, Landing from,
                           Landing to, Trace* trace) {
  const Position start = in_cells(from.point.data());
  goal_ = in_cells(to.point.data());
  pieces_.reset(mesh, prices);
  first_ = pieces_.at(from.polygon, start);
  last_ = pieces_.at(to.polygon, goal_);
  nodes_.assign(pieces_.size(), {});
  open_.clear();
  expanded_ = generated_ = 0;
  nodes_[first_].at = start;
  offer(first_, {.at = start, .parent = first_}, trace);
}

Status FilteredSearch::advance(std::uint64_t expansions, Trace* trace) {
  while (!open_.empty()) {
    const Pieces::Id piece = open_.front().piece;
    const bool is_stale = nodes_[piece].is_closed;
    if (piece == last_) return Status::found;
    if (!is_stale && expansions-- == 0) return Status::limit;
    std::ranges::pop_heap(open_, std::greater());
    open_.pop_back();
    if (!is_stale) expand(piece, trace);
  }
  return Status::no_path;
}

void FilteredSearch::expand(Pieces::Id piece, Trace* trace) {
  const auto exits = pieces_.exits(piece);
  nodes_.resize(pieces_.size());
  Node& here = nodes_[piece];
  here.is_closed = true;
  ++expanded_;
  if (trace != nullptr) {
    trace->push_back({TraceEvent::Kind::expand, here.at, here.at, here.g, here.f});
  }
  for (const auto& [next, portal] : exits) {
    if (nodes_[next].is_closed) continue;
    const Position at = best_crossing(portal, here.at, goal_);
    const double g = here.g + length_of(at - here.at) * pieces_.cost(piece);
    offer(next, {.g = g, .at = at, .portal = portal, .parent = piece}, trace);
  }
}

void FilteredSearch::offer(Pieces::Id piece, Node arrival, Trace* trace) {
  arrival.f =
      arrival.g + length_of(goal_ - arrival.at) * (piece == last_ ? pieces_.cost(piece) : 1);
  if (arrival.f >= nodes_[piece].f) return;
  nodes_[piece] = arrival;
  open_.push_back({arrival.f, piece});
  std::ranges::push_heap(open_, std::greater());
  ++generated_;
  if (trace != nullptr) {
    trace->push_back(
        {TraceEvent::Kind::generate, arrival.at, nodes_[arrival.parent].at, arrival.g, arrival.f});
  }
}

std::vector<Position> FilteredSearch::line() const {
  std::vector<Portal> portals;
  for (Pieces::Id piece = last_; piece != first_; piece = nodes_[piece].parent) {
    portals.push_back(nodes_[piece].portal);
  }
  std::ranges::reverse(portals);
  return line_through(nodes_[first_].at, portals, goal_);
}

std::size_t FilteredSearch::bytes() const {
  return pieces_.bytes() + nodes_.capacity() * sizeof(Node) + open_.capacity() * sizeof(Entry);
}

}  // namespace navbench::detail
