// What a panel keeps of a search's steps. Its memory is bounded by the panel's, however many come.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "navbench/render/trace_batches.hpp"
#include "navbench/render/view.hpp"

namespace navbench::detail {

inline bool is_expansion(const TraceEvent& event) { return event.kind == TraceEvent::Kind::expand; }
inline bool is_interval(const TraceEvent& event) { return event.half_span != Position(); }
inline Position first_end(const TraceEvent& interval) { return interval.node - interval.half_span; }
inline Position last_end(const TraceEvent& interval) { return interval.node + interval.half_span; }

/// A step's colour in one byte: the frontier's, or that of a place in the order of expansion.
enum class Shade : std::uint8_t { none, frontier, first };

Colour colour_of(Shade shade);

/// Calls `visit` with each step of a search that expanded so many nodes, and `restart` before the
/// first and whenever those so far are void. `visit` says whether the step is in the picture.
/// Returns how many expansions were not.
std::uint64_t for_each_step(const StepSource& steps, std::optional<std::uint64_t> expanded,
                            const std::function<void()>& restart,
                            const std::function<bool(const TraceEvent&, Shade)>& visit);

class Sketch {
 public:
  struct Step {
    TraceEvent event;
    Shade shade;
  };

  explicit Sketch(const Frame& frame) : frame_(frame) {}

  void add(const TraceEvent& event, Shade shade);
  /// Puts a step into `tiles`. An interval is painted as its cone.
  void paint(const TraceEvent& event, Shade shade);

  /// All that touch the frame, unless there were too many. Then they are all in `tiles` instead.
  const std::vector<Step>& steps() const { return steps_; }
  /// Empty if nothing was painted.
  const std::vector<Shade>& tiles() const { return tiles_; }
  /// The parent links that are long enough to see, or none if there are too many.
  std::vector<std::vector<Spot>> links() const;
  std::size_t cones() const { return cones_; }
  /// Jump points and octree leaves are too far apart to be seen as single cells.
  bool is_sparse() const { return excess_ > 0; }

 private:
  bool touches_frame(const TraceEvent& event) const;
  void note_link(const TraceEvent& event);

  Frame frame_;
  std::vector<Step> steps_;
  bool has_too_many_ = false;
  std::vector<Shade> tiles_;
  std::map<std::tuple<double, double, double>, std::vector<Spot>> last_links_;
  std::size_t cones_ = 0;
  /// By how many cells the links are longer than moves between neighbours, all told.
  double excess_ = 0;
};

}  // namespace navbench::detail
