#include "navbench/sim/course.hpp"

#include <algorithm>

namespace navbench::detail::sim {

Course::Course(std::vector<Position> points, Position from)
    : points_(std::move(points)), mark_(points_.front()), next_(1) {
  lead(from, 0);
}

std::vector<Position> Course::rest() const {
  if (empty()) return {};
  std::vector<Position> line{mark_};
  line.insert(line.end(), points_.begin() + static_cast<std::ptrdiff_t>(next_), points_.end());
  return line;
}

void Course::begin_at(Position point) {
  points_[--next_] = mark_;
  mark_ = point;
}

void Course::advance(double length, const std::function<bool(Position, Position)>& is_open) {
  for (; !is_at_end(); ++next_) {
    const double leg = distance(mark_, points_[next_]);
    const Position to =
        leg > length ? between(mark_, points_[next_], length / leg) : points_[next_];
    if (is_open && !is_open(mark_, to)) return;
    mark_ = to;
    if (leg > length) return;
    length -= leg;
  }
}

bool Course::lead(Position position, double lead) {
  constexpr double step = 0.05;
  bool has_moved = false;
  for (; !is_at_end(); has_moved = true) {
    const Position mark = mark_;
    const std::size_t next = next_;
    advance(step);
    // A mark that the agent has passed catches up, however far behind it is.
    if (distance(position, mark_) <= std::max(lead, distance(position, mark))) continue;
    mark_ = mark;
    next_ = next;
    break;
  }
  return has_moved;
}

std::size_t stop_after(const Timetable& timetable, double time) {
  return std::ranges::lower_bound(timetable, time, {}, &Stop::depart) - timetable.begin();
}

Position position_at(const Timetable& timetable, double time) {
  const std::size_t next = stop_after(timetable, time);
  const Stop& to = timetable[next];
  if (next == 0 || time >= to.arrive) return centre_of(to.cell);
  const Stop& from = timetable[next - 1];
  return between(centre_of(from.cell), centre_of(to.cell),
                 (time - from.depart) / (to.arrive - from.depart));
}

std::vector<Position> line_from(const Timetable& timetable, double time) {
  std::vector<Position> line{position_at(timetable, time)};
  for (std::size_t i = stop_after(timetable, time); i < timetable.size(); ++i) {
    line.push_back(centre_of(timetable[i].cell));
  }
  return line;
}

}  // namespace navbench::detail::sim
