// What an agent follows: a line that it flies at its own pace, or a timetable of booked cells.
#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "navbench/core/query.hpp"

namespace navbench::detail::sim {

/// A line, and a mark that only moves forward on it.
class Course {
 public:
  Course() = default;
  /// Leaves out the first of `points` for as long as the line draws nearer to `from`, where the
  /// agent has got to since it asked.
  Course(std::vector<Position> points, Position from);

  bool empty() const { return points_.empty(); }
  bool is_at_end() const { return next_ >= points_.size(); }
  Position mark() const { return mark_; }
  /// From the mark on.
  std::vector<Position> rest() const;

  /// Puts the mark at `point`, from which the line then leads to where the mark was.
  void begin_at(Position point);
  /// It stops before a piece of the line that is not open.
  void advance(double length, const std::function<bool(Position, Position)>& is_open = {});
  /// Moves the mark on until it is `lead` ahead of `position`. Returns whether it moved.
  bool lead(Position position, double lead);

 private:
  std::vector<Position> points_;
  Position mark_;
  std::size_t next_ = 0;
};

/// Times are in ticks, and need not be whole.
inline constexpr double forever = std::numeric_limits<double>::infinity();

/// The agent is at the cell's centre between these times, and flies evenly to the next.
struct Stop {
  Cell cell;
  double arrive = 0;
  double depart = forever;
};

/// Each stop is next to the one before, and the last is never left.
using Timetable = std::vector<Stop>;

/// The first stop that has not been left by `time`. The timetable has some.
std::size_t stop_after(const Timetable& timetable, double time);
Position position_at(const Timetable& timetable, double time);
/// From the position at `time` on.
std::vector<Position> line_from(const Timetable& timetable, double time);

}  // namespace navbench::detail::sim
