#include "navbench/render/page_script.hpp"

#include <fmt/format.h>

#include "navbench/render/palette.hpp"
#include "render_page_text.hpp"

namespace navbench::detail {
namespace {

std::string literal(Colour colour) {
  return fmt::format(R"("#{:02x}{:02x}{:02x}")", colour.red, colour.green, colour.blue);
}

template <std::size_t count>
std::string literal(const std::array<Colour, count>& colours) {
  std::string text = "[";
  for (const Colour colour : colours) text += literal(colour) + ",";
  return text + "]";
}

}  // namespace

std::string drawing_script() {
  std::string colours;
  const auto add = [&](std::string_view name, const auto& value) {
    colours += fmt::format("  {}: {},\n", name, literal(value));
  };
  add("wall", palette::wall);
  add("path", palette::path);
  add("frontier", palette::frontier);
  add("link", palette::link);
  add("obstacle", palette::obstacle);
  add("dear", palette::dear);
  add("cheap", palette::cheap);
  add("tight", palette::tight);
  add("forbidden", palette::forbidden);
  add("navmesh", palette::navmesh);
  add("highGround", palette::high_ground);
  add("arc", palette::arc);
  add("interval", palette::interval);
  add("expansions", palette::expansions);
  add("islands", palette::islands);
  add("series", palette::series);
  return fmt::format("const palette = {{\n{}}};\n{}{}", colours, render_page::pens_js,
                     render_page::flat_js);
}

}  // namespace navbench::detail
