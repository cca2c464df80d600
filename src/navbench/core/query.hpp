// What one search is asked, and what it answers.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench {

/// The two points that a path joins.
struct Ends {
  Position start;
  Position goal;

  friend bool operator==(const Ends&, const Ends&) = default;
};

struct Query {
  Cell start;
  Cell goal;
  /// Set on a polygon mesh, whose endpoints are real numbers. The cells then mean nothing.
  std::optional<Ends> points{};

  friend bool operator==(const Query&, const Query&) = default;
};

/// `auto [start, goal] = query` gives the two cells.
template <std::size_t index, class Asked>
  requires std::same_as<std::remove_cvref_t<Asked>, Query>
constexpr auto&& get(Asked&& query) {
  return std::forward<Asked>(query).*(index == 0 ? &Query::start : &Query::goal);
}

enum class Status : std::uint8_t {
  found,
  no_path,
  start_blocked,
  goal_blocked,
  out_of_bounds,
  limit,
  timeout,
  cancelled,
  error,
};

std::string_view to_string(Status status);
std::optional<Status> parse_status(std::string_view name);

enum class PathKind : std::uint8_t {
  /// Cell centres. Each stretch repeats one move, and the cells inside it may be left out.
  grid_moves,
  /// Any points, joined by straight lines.
  free_segments,
  /// The numbers of a graph's vertices, as x. Each has an arc to the next.
  arcs,
};

/// From start to goal, both included.
struct Path {
  PathKind kind = PathKind::grid_moves;
  std::vector<Position> points{};

  double length() const;

  friend bool operator==(const Path&, const Path&) = default;
};

/// The shape of a path, whatever it costs.
struct Quality {
  double length = 0;
  std::uint64_t turns = 0;
  double turning_degrees = 0;
  /// The least distance to a blocked cell or the map's edge.
  double clearance = 0;

  friend bool operator==(const Quality&, const Quality&) = default;
};

struct Result {
  Status status = Status::error;
  /// Set only when found.
  std::optional<double> cost{};
  /// Times that a node's successors were generated. The goal is not counted.
  std::optional<std::uint64_t> expanded{};
  /// Times that a node, the start too, entered the open list or its cost there improved.
  std::optional<std::uint64_t> generated{};
  Path path{};
  /// The endpoints that were searched, if snapping moved either.
  std::optional<Query> snapped{};
  /// The cause, when the status is `error`, or is `limit` for lack of memory.
  std::string message{};
  /// Whether the search's path comes within an obstacle's reach. Set only when there are obstacles
  /// and a path.
  std::optional<bool> through_obstacle{};
  /// The goal was not reached, and `path` leads to the reached cell that is nearest to it.
  bool partial = false;

  friend bool operator==(const Result&, const Result&) = default;
};

}  // namespace navbench

template <>
struct std::tuple_size<navbench::Query> : std::integral_constant<std::size_t, 2> {};
template <std::size_t index>
struct std::tuple_element<index, navbench::Query> : std::type_identity<navbench::Cell> {};
