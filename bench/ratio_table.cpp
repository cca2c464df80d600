#include "ratio_table.hpp"

#include <fmt/format.h>

#include <cmath>

#include "navbench/core/random.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::bench {

bool print_ratios(const std::vector<std::string>& columns, const MapSet& set,
                  const std::function<Ratios(detail::Workload)>& measure) {
  detail::Table table{{{"map"}}};
  for (const std::string& title : columns) table.columns.push_back({title, true});
  std::vector<double> log_sums(columns.size());
  bool right = true;
  for (const std::string& name : set.maps) {
    fmt::print(stderr, "{}\n", name);
    const Ratios ratios =
        measure(load_workload(file_named(set.folder, name + set.extension), set.sample));
    right &= ratios.wrong_answers == 0;
    auto& row = table.rows.emplace_back(1, name);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      log_sums[i] += std::log(ratios.values.at(i));
      row.push_back(detail::rounded(ratios.values[i]) + "×");
    }
  }
  auto& means = table.rows.emplace_back(1, "geometric mean");
  for (const double sum : log_sums) {
    means.push_back(detail::rounded(std::exp(sum / static_cast<double>(set.maps.size()))) + "×");
  }
  fmt::print("{}\n", detail::to_markdown({table}));
  return right;
}

World with_patches(const Grid& grid) {
  constexpr int least_radius = 4;
  constexpr int most_radius = 24;
  std::string letters;
  for (int y = 0; y < grid.height(); ++y) letters += grid.row(y);
  const Terrain terrain;
  Random random(1);
  for (auto left = static_cast<std::int64_t>(2 * letters.size()); left > 0;) {
    const Cell centre{random.between(0, grid.width() - 1), random.between(0, grid.height() - 1)};
    const int radius = random.between(least_radius, most_radius);
    const auto letter = static_cast<char>(random.between('1', '5'));
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        if (x * x + y * y > radius * radius) continue;
        --left;
        const Cell cell = centre + Cell{x, y};
        if (!grid.extent().contains(cell) || !terrain.is_free(grid.letter(cell))) continue;
        letters[static_cast<std::size_t>(cell.y) * grid.width() + cell.x] = letter;
      }
    }
  }
  return Grid(grid.width(), grid.height(), letters);
}

}  // namespace navbench::bench
