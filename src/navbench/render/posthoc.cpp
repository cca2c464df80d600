#include "navbench/render/posthoc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "navbench/render/panel.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view view_of_cells =
    R"({"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1,
                     "fill": "${{ color[$.type] }}"})";

/// The viewer counts from the corner of the first cell, and so adds 0.5 to our coordinates.
constexpr std::string_view view_of_intervals = R"(
  {"$": "circle", "$if": "${{ !$.cone }}", "x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}",
   "radius": 0.4, "fill": "${{ color[$.type] }}"},
  {"$": "polygon", "$if": "${{ !!$.cone }}", "fill": "${{ color[$.type] }}", "alpha": 0.25,
   "points": [{"x": "${{ $.cone[0] + 0.5 }}", "y": "${{ $.cone[1] + 0.5 }}"},
              {"x": "${{ $.cone[2] + 0.5 }}", "y": "${{ $.cone[3] + 0.5 }}"},
              {"x": "${{ $.cone[4] + 0.5 }}", "y": "${{ $.cone[5] + 0.5 }}"}]},
  {"$": "path", "$if": "${{ !!$.cone }}", "fill": "${{ color[$.type] }}", "line-width": 0.2,
   "points": [{"x": "${{ $.cone[2] + 0.5 }}", "y": "${{ $.cone[3] + 0.5 }}"},
              {"x": "${{ $.cone[4] + 0.5 }}", "y": "${{ $.cone[5] + 0.5 }}"}]})";

std::string heading(std::string_view view) {
  return R"({"version": "1.4.0",
 "views": {"main": [)" +
         std::string(view) + R"(]},
 "pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
 "events": [)";
}

/// A string, because the viewer takes the number 0 for no node.
std::string id_of(Position node) { return fmt::format("{},{}", node.x, node.y); }

/// JSON has no infinity.
std::string number(double value) {
  return std::isfinite(value) ? fmt::format("{:.10g}", value) : "null";
}

class Writer {
 public:
  explicit Writer(std::string_view view) : text_(heading(view)) {}

  void event(std::string_view type, Position node, std::string_view details = "") {
    write(type, id_of(node), node, details);
  }

  void step(const TraceEvent& step) {
    std::string details = fmt::format(R"(, "g": {}, "f": {})", number(step.g), number(step.f));
    std::string id = id_of(step.node);
    if (is_interval(step)) {
      const std::string first = id_of(step.node - step.half_span);
      const std::string last = id_of(step.node + step.half_span);
      id = fmt::format("{} to {} from {}", first, last, id_of(step.parent));
      details += fmt::format(R"(, "cone": [{}, {}, {}])", id_of(step.parent), first, last);
    }
    if (step.kind == TraceEvent::Kind::expand) return write("expanding", id, step.node, details);
    Node& node = nodes_[id];
    // The viewer needs a parent to have appeared already.
    const std::string parent = id_of(step.parent);
    if (step.parent != step.node && nodes_.contains(parent)) {
      node.parent = parent;
      node.to_parent = std::hypot(step.node.x - step.parent.x, step.node.y - step.parent.y);
    }
    write(node.was_generated ? "updating" : "generating", id, step.node, details);
    node.was_generated = true;
  }

  /// Makes the way back from the goal be `path`. It is not yet so after a search that ran from both
  /// ends, took short cuts, or recorded nothing.
  void chain(const Path& path) {
    if (path.points.empty() || leads_back(path)) return;
    const std::string goal = id_of(path.points.back());
    std::unordered_set<std::string> seen;
    std::string previous;
    for (const Position point : path.points) {
      const std::string id = id_of(point);
      // A second visit would make a loop of parents.
      if (seen.insert(id).second) {
        nodes_[id].parent = previous;
        if (id == goal) return;
        event("closing", point);
      }
      previous = id;
    }
  }

  std::string finish() && { return std::move(text_) + "\n ]}\n"; }

 private:
  struct Node {
    std::string parent;
    double to_parent = 0;
    bool was_generated = false;
    bool had_parent = false;
  };

  /// The viewer draws a node's way back from its latest event, so each event repeats the parent. It
  /// keeps a parent until it is given an empty one.
  void write(std::string_view type, const std::string& id, Position at, std::string_view details) {
    Node& known = nodes_[id];
    known.had_parent |= !known.parent.empty();
    text_ += fmt::format(R"({}  {{"type": "{}", "id": "{}", {}"x": {}, "y": {}{}}})",
                         text_.ends_with('[') ? "\n" : ",\n", type, id,
                         known.had_parent ? fmt::format(R"("pId": "{}", )", known.parent) : "",
                         at.x, at.y, details);
  }

  /// Whether the goal's parents reach the start by a way as long as `path`.
  bool leads_back(const Path& path) {
    std::string id = id_of(path.points.back());
    double length = 0;
    for (std::size_t left = nodes_.size(); !nodes_[id].parent.empty(); --left) {
      if (left == 0) return false;
      length += nodes_[id].to_parent;
      id = nodes_[id].parent;
    }
    return id == id_of(path.points.front()) && std::abs(length - path.length()) <= 1e-9 * length;
  }

  std::string text_;
  std::unordered_map<std::string, Node> nodes_;
};

}  // namespace

std::string to_posthoc(Query query, const Result& result, const Trace& trace, Endpoints endpoints) {
  const Ends ends = ends_of(result.snapped.value_or(query), {.endpoints = endpoints});
  Writer writer(std::ranges::any_of(trace, is_interval) ? view_of_intervals : view_of_cells);
  writer.event("source", ends.start);
  writer.event("destination", ends.goal);
  for (const TraceEvent& step : trace) writer.step(step);
  writer.chain(result.path);
  if (result.cost) writer.event("end", ends.goal, R"(, "g": )" + number(*result.cost));
  return std::move(writer).finish();
}

}  // namespace navbench::detail
