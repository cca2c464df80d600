// PNG and PGM images, as shades of grey.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "navbench/support/input_file.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

struct Image {
  /// Stands for a pixel that is more than half transparent.
  static constexpr float transparent = -1;

  int width = 0;
  int height = 0;
  /// Row by row from the top: 0 for black, and 1 for white. Colours are the mean of their channels.
  std::vector<float> shades{};

  template <class Test>
  Grid to_grid(Test is_free) const {
    std::string letters;
    letters.reserve(shades.size());
    for (const float shade : shades) {
      letters += is_free(shade) ? Terrain::open_letter : Terrain::wall_letter;
    }
    return {width, height, letters};
  }
};

bool is_image(const InputFile& file);

/// Throws InputError.
Image read_image(const InputFile& file, const Limits& limits);

}  // namespace navbench::detail
