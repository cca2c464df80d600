// Writes a Drawing as SVG.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/render/drawing.hpp"

namespace navbench::detail {
namespace {

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    const bool is_markup = letter == '<' || letter == '>' || letter == '&';
    safe += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

/// One path for each colour, made of the runs along each row.
std::string element(const Tiles& tiles) {
  std::map<Colour, std::string> paths;
  const int count = static_cast<int>(tiles.colours.size());
  for (int begin = 0, end = 0; begin < count; begin = end) {
    const Colour colour = tiles.colours[begin];
    do {
      ++end;
    } while (end < count && end % tiles.columns != 0 && tiles.colours[end] == colour);
    paths[colour] += fmt::format("M{} {}h{}v1h-{}z", begin % tiles.columns, begin / tiles.columns,
                                 end - begin, end - begin);
  }
  std::string text =
      fmt::format("<g transform=\"translate({} {}) scale({})\" shape-rendering=\"crispEdges\">\n",
                  tiles.left, tiles.top, tiles.side);
  for (const auto& [colour, path] : paths) {
    text += fmt::format("<path fill=\"{}\" d=\"{}\"/>\n", hex(colour), path);
  }
  return text + "</g>\n";
}

std::string points_of(const std::vector<Spot>& spots) {
  std::string points;
  for (const Spot spot : spots) points += fmt::format("{:.2f},{:.2f} ", spot.x, spot.y);
  return std::string(trimmed(points));
}

std::string element(const Fill& polygon) {
  return fmt::format("<polygon points=\"{}\" fill=\"{}\" shape-rendering=\"crispEdges\"/>\n",
                     points_of(polygon.spots), hex(polygon.colour));
}

std::string element(const Stroke& stroke) {
  if (stroke.spots.size() == 1) {
    return fmt::format("<circle cx=\"{:.2f}\" cy=\"{:.2f}\" r=\"{:.2f}\" fill=\"{}\"/>\n",
                       stroke.spots[0].x, stroke.spots[0].y, stroke.width / 2, hex(stroke.colour));
  }
  return fmt::format(
      "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.2f}\"/>\n",
      points_of(stroke.spots), hex(stroke.colour), stroke.width);
}

std::string element(const Label& label) {
  constexpr int baseline = 18;
  return fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", label.left, label.top + baseline,
                     escaped(label.text));
}

}  // namespace

std::string to_svg(const Drawing& drawing) {
  std::string text = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"16\" "
      "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n",
      drawing.width, drawing.height);
  for (const auto& shape : drawing.shapes) {
    text += std::visit([](const auto& one) { return element(one); }, shape);
  }
  return text + "</svg>\n";
}

}  // namespace navbench::detail
