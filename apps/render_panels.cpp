#include "render_panels.hpp"

#include <algorithm>
#include <cmath>

#include "activity.hpp"
#include "console.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/render/graph_panel.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/floor_info.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "recording.hpp"
#include "tower_flags.hpp"

namespace navbench::cli {
namespace {

using detail::Panel;
using detail::VertexId;
using detail::View;
using detail::WeightedGraph;

constexpr int max_size = 16384;

View read_view(const Arguments& arguments, const World& world) {
  const auto slice = arguments.text("--slice");
  const auto axis = arguments.text("--project");
  if (world.dimensions() == 2) {
    if (slice || axis) throw InputError("--slice and --project are for voxels, and this is a grid");
    return {};
  }
  if (slice && axis) throw InputError("give --slice or --project, not both");
  if (!slice && !arguments.has("--islands")) return View::projection(axis.value_or("z"));
  if (axis) throw InputError("islands hide each other in a projection: use --slice");
  return View::slice(slice.value_or("z"), world.extent());
}

std::optional<int> read_size(const Arguments& arguments) {
  if (arguments.has("--waypoint") &&
      arguments.text("--size").value_or("").find('x') != std::string::npos) {
    throw InputError("here --size is the picture's, in pixels: give a tower's as --tower-size");
  }
  return arguments.number("--size", 16, max_size);
}

int usual_size(std::size_t panels) { return panels <= 1 ? 1024 : 512; }

/// At least a pixel for each cell. A cropped map gets the nearest whole number of them.
int size_for(const View& view, Extent extent, int usual) {
  const auto [width, height, depth] = detail::extent_of(view.part.value_or(detail::box_of(extent)));
  if (!view.part) return std::max({width, height, depth, usual});
  const int longer = std::max(view.axis == 0 ? height : width, view.axis == 2 ? height : depth);
  return longer * std::max((usual + longer / 2) / longer, 1);
}

std::string outcome(const ShownSearch& search, const Arguments& arguments) {
  const Result& result = search.result();
  const bool is_through = result.through_obstacle.value_or(false);
  const bool is_exact = is_through || result.path.kind == PathKind::arcs;
  std::string text = result.cost ? fmt::format("cost {:.{}g}", *result.cost, is_exact ? 11 : 6)
                                 : std::string(to_string(result.status));
  if (result.cost && arguments.has("--world-units")) text += " in cells";
  if (result.partial) text += ", partial path";
  if (is_through) text += ", through an obstacle";
  if (result.expanded) text += fmt::format(", {} expanded", detail::grouped(*result.expanded));
  if (search.fell_back()) text += ", fell back";
  return text;
}

/// Returns the caption's end.
std::string draw_towers(Panel& map, const Arguments& arguments, const World& world,
                        const Rules& rules) {
  const detail::TowerTrial trial = read_towers(arguments, "--tower-size");
  const Activity checking("checking towers");
  Towers towers(world, trial.waypoints, rules);
  for (const Cell at : trial.places) towers.place(at, trial.size);
  const std::vector<Cell> forbidden = towers.forbidden(trial.size, Activity::advance);
  map.draw_towers(towers.built(), forbidden, trial.waypoints);
  return fmt::format(", {} forbidden position{} for a tower of {}",
                     detail::grouped(forbidden.size()), forbidden.size() == 1 ? "" : "s",
                     to_string(trial.size, 2));
}

std::string islands_caption(std::size_t islands) {
  return fmt::format(", {} island{}", detail::grouped(islands), islands == 1 ? "" : "s");
}

std::string window_caption(const detail::Window& part) {
  // Enough digits to tell the ends apart, however far from 0 they are.
  const int digits = std::max(2 - static_cast<int>(std::floor(std::log10(std::max(
                                      part.high.x - part.low.x, part.high.y - part.low.y)))),
                              0);
  return fmt::format("x {1:.{0}f} to {2:.{0}f}, y {3:.{0}f} to {4:.{0}f}", digits, part.low.x,
                     part.high.x, part.low.y, part.high.y);
}

class Painting {
 public:
  Painting(const Arguments& arguments, const PictureSubject& subject)
      : arguments_(&arguments), subject_(&subject), size_(read_size(arguments)) {}

  DrawnPanels finished() && {
    const detail::Map& map = subject_->workload.map;
    if (map->has_cells()) {
      draw_cells(map->cells());
      return std::move(drawn_);
    }
    for (const char* flag : {"--slice", "--project", "--waypoint", "--place", "--tower-size"}) {
      if (arguments_->has(flag)) map->cells(flag);
    }
    for (const detail::Choice& choice : subject_->lineup) search(choice, subject_->rules);
    if (map->floors()) draw_floors(*map->floors());
    if (map->graph()) draw_graph(*map->graph());
    if (!map->floors() && !map->graph()) draw_polygons(*map->polygons());
    return std::move(drawn_);
  }

 private:
  void search(const detail::Choice& choice, const Rules& rules) {
    const Result& result =
        searches_
            .emplace_back(subject_->workload, rules, choice, subject_->query, subject_->preparing)
            .result();
    if (result.status != Status::error) return;
    tell(printable(fmt::format("{} failed: {}", choice.typed, result.message)));
    drawn_.exit = Exit::check_failed;
  }

  /// The paths and their ends. There are none if the whole map is to be shown, as it is when a
  /// search has no path: then all that it tried matters.
  std::vector<Position> focus() const {
    std::vector<Position> points;
    if (arguments_->has("--whole-map")) return {};
    for (const ShownSearch& search : searches_) {
      const Result& result = search.result();
      if (result.path.points.empty()) return {};
      points.insert(points.end(), result.path.points.begin(), result.path.points.end());
      const auto [start, goal] = ends_of(result.snapped.value_or(subject_->query), {});
      points.insert(points.end(), {start, goal});
      for (const Cell other : search.goals()) points.push_back(centre_of(other));
    }
    return points;
  }

  void say_part(const std::string& part) {
    drawn_.caption.push_back(fmt::format("Cropped to {}. --whole-map shows all.", part));
  }

  void say_part(const View& view) {
    if (view.part) say_part(view.part_caption() + " of " + subject_->workload.map->size());
  }

  /// Draws a search on a Panel, a GraphPanel or FloorPanels.
  void draw_search(auto& panel, const ShownSearch& search, const std::string& name) {
    const std::uint64_t outside =
        panel.draw_search(subject_->query, search.result(), search.steps());
    for (const Cell goal : search.goals()) panel.draw_goal(goal);
    if (outside == 0 || drawn_.caption.empty()) return;
    drawn_.caption.push_back(fmt::format("{}: {} of the expansions {} outside.", name,
                                         detail::grouped(outside), outside == 1 ? "lies" : "lie"));
  }

  void draw_polygons(const detail::PolygonMesh& mesh) {
    const auto part =
        detail::window_among(focus(), {mesh.bounds().low, mesh.bounds().high}, mesh.faces());
    if (part) say_part(window_caption(*part));
    Panel plain(mesh, size_.value_or(usual_size(searches_.size())), part);
    const std::string caption =
        arguments_->has("--islands") ? islands_caption(plain.draw_islands(mesh)) : "";
    if (searches_.empty())
      drawn_.panels.push_back({plain, {subject_->workload.map_name + caption}});
    for (const ShownSearch& search : searches_) {
      drawn_.panels.push_back({plain, {search.name() + caption, outcome(search, *arguments_)}});
      draw_search(drawn_.panels.back().panel, search, search.name());
    }
  }

  void draw_graph(const WeightedGraph& graph) {
    std::vector<VertexId> vertices;
    for (const Position point : focus()) {
      if (graph.has(static_cast<int>(point.x))) vertices.push_back(static_cast<VertexId>(point.x));
    }
    detail::GraphPanel plain(graph, size_.value_or(usual_size(searches_.size())), vertices);
    if (plain.part())
      say_part(graph.has_coordinates() ? window_caption(*plain.part()) : "a part of the graph");
    std::string caption = graph.has_coordinates() ? "" : ", laid out without coordinates";
    if (arguments_->has("--islands")) caption += islands_caption(plain.draw_islands());
    if (searches_.empty())
      drawn_.panels.push_back({plain.panel(), {subject_->workload.map_name + caption}});
    for (const ShownSearch& search : searches_) {
      detail::GraphPanel searched = plain;
      draw_search(searched, search, search.name());
      drawn_.panels.push_back(
          {searched.panel(), {search.name() + caption, outcome(search, *arguments_)}});
    }
  }

  void draw_floors(const detail::FloorGraph& graph) {
    const detail::Map passable = subject_->workload.map->passable(subject_->rules);
    const std::vector<detail::FloorInfo> floors = detail::survey_floors(graph);
    const Extent plan{graph.extent().width, graph.extent().height};
    const View view = View().around(focus(), plan);
    say_part(view);
    // By default a row of floors is about as wide as a screen, and each cell has a pixel unless the
    // whole picture would be too large to open.
    const int usual = std::min(1024, 2048 / detail::floors_across(floors.size()));
    const auto most = static_cast<int>(
        6000 / std::sqrt(floors.size() * std::max<std::size_t>(searches_.size(), 1)));
    detail::FloorPanels plain(graph, *passable->floors(),
                              size_.value_or(std::clamp(most, 16, size_for(view, plan, usual))),
                              view);
    const std::string caption =
        arguments_->has("--islands") ? islands_caption(plain.draw_islands()) : "";
    const auto add = [&](const detail::FloorPanels& drawn, const std::string& heading) {
      for (std::size_t i = 0; i < floors.size(); ++i)
        drawn_.panels.push_back(
            {drawn.panels()[i], {floor_title(i, floors[i])}, i == 0 ? heading : ""});
    };
    if (searches_.empty()) add(plain, subject_->workload.map_name + caption);
    for (const ShownSearch& search : searches_) {
      detail::FloorPanels searched = plain;
      searched.draw_navmesh(search.polygons());
      draw_search(searched, search, search.name());
      add(searched, fmt::format("{}{}: {}", search.name(), caption, outcome(search, *arguments_)));
    }
  }

  void draw_cells(const World& world) {
    const Rules& rules = subject_->rules;
    const View whole = read_view(*arguments_, world);
    const bool has_towers = arguments_->has("--waypoint") || arguments_->has("--place") ||
                            arguments_->has("--tower-size");
    if (has_towers && !subject_->lineup.empty())
      throw InputError("draw towers or a search, not both");
    // With obstacles, each search is drawn twice: plain, and then filtered.
    const std::size_t ways = rules.obstacles.empty() ? 1 : 2;
    Rules plain_rules = rules;
    plain_rules.obstacles.clear();
    for (const detail::Choice& choice : subject_->lineup) {
      search(choice, plain_rules);
      if (ways == 2) search(choice, rules);
    }

    const View view = whole.around(focus(), world.extent());
    say_part(view);
    // By default every cell gets a pixel, on any map that a screen can hope to show.
    const int size = std::min(size_for(view, world.extent(), usual_size(searches_.size())), 4096);
    Panel map(world, rules, view, size_.value_or(size));
    std::string caption = world.dimensions() == 3 ? ", " + view.caption() : "";
    if (arguments_->has("--islands")) caption += islands_caption(map.draw_islands());
    if (has_towers) caption += draw_towers(map, *arguments_, world, rules);
    drawn_.panels.assign(std::max<std::size_t>(searches_.size(), 1),
                         {std::move(map), {subject_->workload.map_name + caption}});
    for (std::size_t i = 0; i < searches_.size(); ++i) {
      const ShownSearch& search = searches_[i];
      const bool is_filtered = i % ways == 1;
      const std::string name = search.name() + (ways == 1     ? ""
                                                : is_filtered ? ", filtered"
                                                              : ", plain");
      Panel& panel = drawn_.panels[i].panel;
      panel.draw_navmesh(search.polygons());
      // One that takes polygons searches a grid by way of its mesh.
      if (subject_->lineup[i / ways].algorithm.on_polygons)
        panel.draw_mesh_links(detail::mesh_of_grid(world, rules.terrain));
      if (is_filtered) panel.draw_plain_path(searches_[i - 1].result().path);
      draw_search(panel, search, name);
      drawn_.panels[i].title = {name + caption, outcome(search, *arguments_)};
    }
  }

  const Arguments* arguments_;
  const PictureSubject* subject_;
  std::optional<int> size_;
  std::vector<ShownSearch> searches_;
  DrawnPanels drawn_;
};

}  // namespace

DrawnPanels draw_panels(const Arguments& arguments, const PictureSubject& subject) {
  return Painting(arguments, subject).finished();
}

}  // namespace navbench::cli
