// What the searches over a visibility graph share: finding the corners that the two ends see.
#pragma once

#include <vector>

#include "navbench/algorithms/any_angle/lookout.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail::any_angle {

class CornerSearcher : public Searcher {
 public:
  explicit CornerSearcher(const SearchMesh& searched)
      : mesh(searched), goal_faces_(searched), from_start_(searched), from_goal_(searched) {}

  Result search(Query query, const Control& control) final {
    ends_ = mesh.ends_of(query);
    mesh.locate(ends_.start, start_);
    mesh.locate(ends_.goal, goal_);
    goal_faces_.mark(goal_);
    trace = control.trace;
    expanded = generated = 0;
    count(TraceEvent::Kind::generate, start_.at, start_.at, 0);
    stage_ = from_start_.sees(start_, goal_, goal_faces_) ? Stage::in_sight : Stage::looking;
    if (stage_ == Stage::looking) {
      count(TraceEvent::Kind::generate, goal_.at, goal_.at, 0);
      from_start_.begin(start_, goal_);
      from_goal_.begin(goal_, start_);
    }
    return go_on(control);
  }

  std::size_t scratch_bytes() const override {
    return goal_faces_.bytes() + from_start_.bytes() + from_goal_.bytes();
  }

 protected:
  /// Searches on from where it stopped.
  Result go_on(const Control& control) {
    trace = control.trace;
    slicer.emplace(control);
    route_ = {start_.at};
    Result result{.status = Status::found, .expanded = 0, .generated = 0};
    if (stage_ != Stage::in_sight) {
      result.status = slicer->run([this](std::uint64_t slice) { return advance(slice); });
      result.expanded = from_start_.expanded() + from_goal_.expanded();
      result.generated = from_start_.generated() + from_goal_.generated();
    }
    *result.expanded += expanded;
    *result.generated += generated;
    route_.push_back(goal_.at);
    if (result.status == Status::found) mesh.set_path(result, ends_, route_);
    return result;
  }

  /// Both ends have been seen from.
  virtual void begin_join(std::span<const Sighting> from_start,
                          std::span<const Sighting> from_goal) = 0;
  /// Gives `limit` after `budget` expansions, and `found` once it has added the corners to `route`.
  virtual Status join(std::uint64_t budget, std::vector<Point>& route) = 0;

  Point start() const { return start_.at; }
  Point goal() const { return goal_.at; }

  void count(TraceEvent::Kind kind, Point at, Point parent, double g) {
    ++(kind == TraceEvent::Kind::expand ? expanded : generated);
    note(kind, at, parent, g);
  }
  void note(TraceEvent::Kind kind, Point at, Point parent, double g) const {
    if (trace != nullptr) [[unlikely]]
      trace->push_back({kind, to_position(at), to_position(parent), g, g + distance(at, goal())});
  }

  const SearchMesh& mesh;
  /// These two are of the call under way.
  Trace* trace = nullptr;
  std::optional<Slicer> slicer;
  /// Besides the intervals.
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;

 private:
  enum class Stage : std::uint8_t { in_sight, looking, joining };

  Status advance(std::uint64_t budget) {
    if (stage_ == Stage::looking) {
      if (!from_start_.advance(budget, trace) || !from_goal_.advance(budget, trace))
        return Status::limit;
      stage_ = Stage::joining;
      begin_join(from_start_.sightings(), from_goal_.sightings());
    }
    return join(budget, route_);
  }

  Ends ends_;
  Place start_;
  Place goal_;
  FaceMarks goal_faces_;
  Lookout from_start_;
  Lookout from_goal_;
  Stage stage_ = Stage::in_sight;
  std::vector<Point> route_;
};

}  // namespace navbench::detail::any_angle
