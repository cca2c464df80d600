#include "navbench/render/posthoc.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace navbench::detail {
namespace {

constexpr std::string_view heading = R"({"version": "1.4.0",
 "views": {"main": [{"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1,
                     "fill": "${{ color[$.type] }}"}]},
 "pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
 "events": [)";

/// A string, because the viewer takes the number 0 for no node.
std::string id_of(Position node) { return fmt::format("{},{}", node.x, node.y); }

/// JSON has no infinity.
std::string number(double value) {
  return std::isfinite(value) ? fmt::format("{:.10g}", value) : "null";
}

class Writer {
 public:
  /// The viewer draws a node's way back from its latest event, so each event repeats the parent. It
  /// keeps a parent until it is given an empty one.
  void event(std::string_view type, Position node, std::string_view costs = "") {
    const std::string id = id_of(node);
    Node& known = nodes_[id];
    known.had_parent |= !known.parent.empty();
    text_ += fmt::format(R"({}  {{"type": "{}", "id": "{}", {}"x": {}, "y": {}{}}})",
                         text_.size() == heading.size() ? "\n" : ",\n", type, id,
                         known.had_parent ? fmt::format(R"("pId": "{}", )", known.parent) : "",
                         node.x, node.y, costs);
  }

  void step(const TraceEvent& step) {
    const std::string costs = fmt::format(R"(, "g": {}, "f": {})", number(step.g), number(step.f));
    if (step.kind == TraceEvent::Kind::expand) return event("expanding", step.node, costs);
    Node& node = nodes_[id_of(step.node)];
    // The viewer needs a parent to have appeared already.
    const std::string parent = id_of(step.parent);
    if (step.parent != step.node && nodes_.contains(parent)) {
      node.parent = parent;
      node.to_parent = std::hypot(step.node.x - step.parent.x, step.node.y - step.parent.y);
    }
    event(node.was_generated ? "updating" : "generating", step.node, costs);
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

  std::string text_{heading};
  std::unordered_map<std::string, Node> nodes_;
};

}  // namespace

std::string to_posthoc(Query query, const Result& result, const Trace& trace) {
  const Query ends = result.snapped.value_or(query);
  Writer writer;
  writer.event("source", centre_of(ends.start));
  writer.event("destination", centre_of(ends.goal));
  for (const TraceEvent& step : trace) writer.step(step);
  writer.chain(result.path);
  if (result.cost) writer.event("end", centre_of(ends.goal), R"(, "g": )" + number(*result.cost));
  return std::move(writer).finish();
}

}  // namespace navbench::detail
