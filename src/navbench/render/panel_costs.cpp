// The part of a Panel that shows costs: shades for terrain, and rings for obstacles.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "navbench/render/panel.hpp"

namespace navbench::detail {

std::array<float, 256> dearness_of_letters(const Rules& rules) {
  // Factors are shaded on a log scale, and a terrain that only costs to enter is a light dear.
  constexpr double entry_only = 0.4;
  double most = 0;
  for (char letter = '!'; letter <= '~'; ++letter) {
    most = std::max(most, std::abs(std::log(rules.terrain.factor(letter))));
  }
  std::array<float, 256> dearness{};
  for (char letter = '!'; letter <= '~'; ++letter) {
    const double factor = rules.terrain.factor(letter);
    if (!rules.terrain.is_free(letter) || (factor == 1 && !rules.entry_costs.contains(letter)))
      continue;
    dearness[letter] = static_cast<float>(factor == 1 ? entry_only : std::log(factor) / most);
  }
  return dearness;
}

void Panel::draw_costs(const World& world, const Rules& rules) {
  const Grid* grid = world.grid();
  if (grid == nullptr || (!rules.terrain.has_factors() && rules.entry_costs.empty())) return;
  const auto by_letter = dearness_of_letters(rules);
  detail::for_each_cell(seen(), [&](Cell cell) {
    const double dearness = by_letter[static_cast<unsigned char>(grid->letter(cell))];
    if (dearness == 0) return;
    // The slightest cost must not round to none.
    ground_[frame_.tile(centre_of(cell))].dearness =
        Ground::of(std::copysign(std::max(std::abs(dearness), 1 / Ground::full), dearness));
    (dearness < 0 ? marks_.cheap : marks_.dear) = true;
  });
  for (std::size_t tile = 0; tile < ground_.size(); ++tile)
    tiles_.colours[tile] =
        palette::shaded(tiles_.colours[tile], ground_[tile].dearness / Ground::full);
}

void Panel::draw_obstacle(const Obstacle& obstacle) {
  constexpr int corners = 64;
  constexpr double least_pixels = 2;
  marks_.obstacles = true;
  const double along = view_.axis == 0   ? obstacle.at.x
                       : view_.axis == 1 ? obstacle.at.y
                                         : obstacle.at.z;
  const double away = view_.layer ? along - *view_.layer : 0;
  const Spot centre = frame_.spot(obstacle.at);
  for (const auto& [radius, width] : {std::pair(obstacle.radius, 2.5), {obstacle.reach(), 1.0}}) {
    if (radius < std::abs(away)) continue;
    const double pixels =
        std::max(std::sqrt(radius * radius - away * away) * frame_.cell_pixels(), least_pixels);
    Stroke ring{{}, palette::obstacle, width};
    for (int i = 0; i <= corners; ++i) {
      const double angle = 2 * std::numbers::pi * i / corners;
      Spot spot{centre.x + pixels * std::cos(angle), centre.y + pixels * std::sin(angle)};
      // What lies off the map runs along its frame.
      if (!frame_.is_cropped()) {
        spot = {std::clamp<double>(spot.x, 0, frame_.width()),
                std::clamp<double>(spot.y, 0, frame_.height())};
      }
      ring.spots.push_back(spot);
    }
    add(std::move(ring));
  }
}

void Panel::draw_plain_path(const Path& path) {
  if (path.points.empty()) return;
  marks_.plain_path = true;
  for (const auto& part : view_.parts_held(path.points)) {
    add(stroke(part, palette::plain_path, 2));
  }
}

}  // namespace navbench::detail
