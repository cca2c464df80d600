// A picture as a list of plain shapes, and its forms as PNG and SVG. Lengths are in pixels, from
// the top left corner.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace navbench::detail {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr auto operator<=>(const Colour&, const Colour&) = default;
};

inline constexpr Colour white{255, 255, 255};

/// `from` at share 0, and `to` at 1.
Colour mixed(Colour from, Colour to, double share);

struct Spot {
  double x = 0;
  double y = 0;
};

/// Coloured squares, row by row.
struct Tiles {
  int left = 0;
  int top = 0;
  int side = 1;
  int columns = 1;
  std::vector<Colour> colours{};
};

/// Straight lines with round ends. One spot alone is a disc.
struct Stroke {
  std::vector<Spot> spots;
  Colour colour;
  double width;
};

/// A convex polygon. Its edges are sharp, so that no seam shows between two that share one.
struct Fill {
  std::vector<Spot> spots;
  Colour colour;
};

/// One line of text, `line_height` tall.
struct Label {
  static constexpr int line_height = 24;

  int left;
  int top;
  std::string text;
};

/// Wide enough in both formats.
int label_width(std::string_view text);

/// Later shapes cover earlier ones, on a white ground.
struct Drawing {
  int width = 0;
  int height = 0;
  std::vector<std::variant<Tiles, Stroke, Fill, Label>> shapes{};
};

/// Its font has only ASCII, and shows any other character as '?'. Throws InputError if the picture
/// is too large.
std::string to_png(const Drawing& drawing);
std::string to_svg(const Drawing& drawing);

}  // namespace navbench::detail
