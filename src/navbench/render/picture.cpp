#include "navbench/render/picture.hpp"

#include <algorithm>
#include <cmath>

namespace navbench::detail {
namespace {

constexpr int margin = 12;
constexpr int line_height = Label::line_height;
constexpr int swatch = 14;

int panels_across(const std::vector<TitledPanel>& panels) {
  const std::size_t count = panels.size();
  const std::size_t groups =
      std::ranges::count_if(panels, [](const TitledPanel& each) { return !each.heading.empty(); });
  if (groups > 0) return floors_across(count / groups);
  return count == 4 ? 2 : static_cast<int>(std::min<std::size_t>(count, 3));
}

void add_panel(Drawing& drawing, const Panel& panel, int left, int top) {
  const double right = left + panel.frame().width() + 0.5;
  const double bottom = top + panel.frame().height() + 0.5;
  const Spot corner{left - 0.5, top - 0.5};
  drawing.shapes.emplace_back(Stroke{
      {corner, {right, corner.y}, {right, bottom}, {corner.x, bottom}, corner}, palette::wall, 1});
  Tiles tiles = panel.tiles();
  tiles.left = left;
  tiles.top = top;
  drawing.shapes.emplace_back(std::move(tiles));
  const auto add = [&](auto shape) {
    for (Spot& spot : shape.spots) spot = {spot.x + left, spot.y + top};
    drawing.shapes.emplace_back(std::move(shape));
  };
  std::ranges::for_each(panel.fills(), add);
  std::ranges::for_each(panel.strokes(), add);
}

/// Adds entries under a drawing, in lines as wide as it is.
class Legend {
 public:
  explicit Legend(Drawing& drawing) : drawing_(drawing) {}

  void add_swatches(const std::string& text, const std::vector<Colour>& colours) {
    const int count = static_cast<int>(colours.size());
    const Spot at = place(text, count * swatch);
    drawing_.shapes.emplace_back(
        Tiles{static_cast<int>(at.x), static_cast<int>(at.y) - swatch / 2, swatch, count, colours});
  }

  void add_path(const std::string& text, double width, Colour colour = palette::path) {
    const Spot at = place(text, 2 * swatch);
    drawing_.shapes.emplace_back(Stroke{{at, {at.x + 2 * swatch, at.y}}, colour, width});
  }

  void add_endpoint(const std::string& text, bool is_goal) {
    const Spot at = place(text, swatch);
    for (Stroke& disc : endpoint_mark({at.x + swatch / 2.0, at.y}, swatch + 2, is_goal)) {
      drawing_.shapes.emplace_back(std::move(disc));
    }
  }

  void add_climb(const std::string& text, Climb climb) {
    const Spot at = place(text, swatch);
    for (Stroke& part : climb_mark({at.x + swatch / 2.0, at.y}, climb)) {
      drawing_.shapes.emplace_back(std::move(part));
    }
  }

 private:
  /// Writes the text, and returns the middle of the left edge of the room before it.
  Spot place(const std::string& text, int symbol_width) {
    const int text_offset = symbol_width + margin / 2;
    const int width = text_offset + label_width(text) + margin;
    if (left_ == 0 || left_ + width > drawing_.width) {
      left_ = margin;
      top_ = drawing_.height - margin / 2;
      drawing_.height += line_height;
    }
    drawing_.width = std::max(drawing_.width, left_ + width);
    drawing_.shapes.emplace_back(Label{left_ + text_offset, top_, text});
    const Spot at{static_cast<double>(left_), top_ + line_height / 2.0};
    left_ += width + margin / 2;
    return at;
  }

  Drawing& drawing_;
  int left_ = 0;
  int top_ = 0;
};

/// Starts a group under all that is drawn, with a rule between it and the last.
void add_heading(Drawing& drawing, const std::string& heading) {
  if (drawing.height > 0) {
    const double y = drawing.height + 0.5;
    drawing.shapes.emplace_back(
        Stroke{{{margin, y}, {static_cast<double>(drawing.width - margin), y}}, palette::arc, 1});
  }
  drawing.shapes.emplace_back(Label{margin, drawing.height + margin / 2, heading});
  drawing.height += line_height + margin;
}

Drawing arranged(const std::vector<TitledPanel>& panels) {
  const Frame& frame = panels.front().panel.frame();
  int width = frame.width();
  int title_height = 0;
  int heading_width = 0;
  for (const auto& [panel, title, heading] : panels) {
    title_height = std::max(title_height, line_height * static_cast<int>(title.size()) + 4);
    for (const std::string& line : title) width = std::max(width, label_width(line));
    heading_width = std::max(heading_width, label_width(heading));
  }
  const int across = panels_across(panels);
  Drawing drawing{.width = margin + std::max(across * (width + margin), heading_width + margin)};
  int column = 0;
  int top = 0;
  for (const auto& [panel, title, heading] : panels) {
    if (!heading.empty()) {
      add_heading(drawing, heading);
      column = 0;
    }
    if (column == 0) top = std::max(drawing.height, margin / 2);
    const int left = margin + column * (width + margin);
    for (int line = 0; line < std::ssize(title); ++line)
      drawing.shapes.emplace_back(Label{left, top + line * line_height, title[line]});
    add_panel(drawing, panel, left, top + title_height);
    drawing.height = top + title_height + frame.height() + margin;
    column = (column + 1) % across;
  }
  return drawing;
}

}  // namespace

int floors_across(std::size_t count) {
  const auto floors = static_cast<double>(count);
  const double most = std::max(5.0, std::ceil(std::sqrt(floors)));
  return static_cast<int>(std::ceil(floors / std::ceil(floors / most)));
}

Drawing lay_out(const std::vector<TitledPanel>& panels, bool with_legend,
                const std::vector<std::string>& caption) {
  Drawing drawing = arranged(panels);
  for (const std::string& line : caption) {
    drawing.shapes.emplace_back(Label{margin, drawing.height - margin / 2, line});
    drawing.width = std::max(drawing.width, label_width(line) + 2 * margin);
    drawing.height += line_height;
  }
  Legend legend(drawing);
  if (with_legend) {
    legend.add_swatches("expanded, first to last",
                        {palette::order(0), palette::order(0.5), palette::order(1)});
    legend.add_swatches("frontier", {palette::frontier});
    legend.add_path("path", 3);
    if (panels.front().panel.view().layer) legend.add_path("in other layers", 1);
    legend.add_endpoint("start", /*is_goal=*/false);
    legend.add_endpoint("goal", /*is_goal=*/true);
  }
  const CostMarks& marks = panels.back().panel.cost_marks();
  const auto any_has = [&](bool CostMarks::* mark) {
    return std::ranges::any_of(panels, [=](auto& each) { return each.panel.cost_marks().*mark; });
  };
  if (any_has(&CostMarks::goes_up)) legend.add_climb("goes up", Climb::up);
  if (any_has(&CostMarks::goes_down)) legend.add_climb("goes down", Climb::down);
  if (any_has(&CostMarks::arrives)) legend.add_climb("arrives", Climb::arrives);
  if (any_has(&CostMarks::intervals)) legend.add_path("interval", 2, palette::interval);
  // The two have one colour, and so one entry.
  if (any_has(&CostMarks::mesh_links)) {
    legend.add_path("mesh edge", 1, palette::mesh_link);
  } else if (any_has(&CostMarks::navmesh)) {
    legend.add_path("navmesh", 1, palette::navmesh);
  }
  if (marks.mesh_walls) legend.add_path("wall", 1.5, palette::wall);
  if (any_has(&CostMarks::ledges)) legend.add_path("ledge", 1.5, palette::wall);
  if (any_has(&CostMarks::heights)) legend.add_swatches("higher ground", {palette::high_ground});
  if (marks.plain_path) legend.add_path("plain path", 2, palette::plain_path);
  if (marks.dear) legend.add_swatches("more expensive", {palette::shaded(white, 1)});
  if (marks.cheap) legend.add_swatches("cheaper", {palette::shaded(white, -1)});
  if (any_has(&CostMarks::tight)) legend.add_swatches("too narrow", {palette::tight});
  if (marks.footprint) legend.add_path("footprint", 1.5, palette::mark);
  if (marks.towers) legend.add_swatches("tower", {palette::tower});
  if (marks.route) {
    legend.add_swatches("forbidden", {palette::forbidden});
    legend.add_endpoint("waypoint", /*is_goal=*/false);
  }
  if (marks.flaws) {
    legend.add_swatches(
        "fails, slightly to most",
        {palette::slight_flaw, mixed(palette::slight_flaw, palette::worst_flaw, 0.5),
         palette::worst_flaw});
    legend.add_endpoint("worst", /*is_goal=*/false);
    legend.add_endpoint("goal", /*is_goal=*/true);
  }
  if (marks.obstacles) {
    legend.add_path("obstacle", 2.5, palette::obstacle);
    legend.add_path("obstacle range", 1, palette::obstacle);
  }
  return drawing;
}

}  // namespace navbench::detail
