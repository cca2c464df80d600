#include "navbench/formats/movingai/voxel_map.hpp"

#include <fmt/format.h>

#include <bit>

#include "navbench/core/text.hpp"

namespace navbench::detail {

bool has_voxel_header(const TextReader& text) {
  return text.keyword() == "voxel" || text.keyword() == "rev_voxel";
}

Voxels read_voxel_map(TextReader& text, const Limits& limits) {
  if (!has_voxel_header(text) || text.fields().size() != 4) {
    text.fail("expected 'voxel X Y Z' or 'rev_voxel X Y Z', not " + quote(text.line()));
  }
  const bool lists_blocked = text.keyword() == "voxel";
  const Extent size{text.integer(1, "X"), text.integer(2, "Y"), text.integer(3, "Z")};
  text.blame(text.line_number(), [&] { check_map_size(size, 3, limits); });

  VoxelsBuilder builder(size, !lists_blocked);
  for (text.next(); text.at_number_row(); text.next()) {
    if (text.fields().size() != 3) text.fail("expected 'x y z', not " + quote(text.line()));
    const Cell voxel{text.integer(0, "x"), text.integer(1, "y"), text.integer(2, "z")};
    if (!size.contains(voxel)) {
      text.fail(fmt::format("the voxel {} is outside the {} box, whose coordinates count from 0",
                            to_string(voxel, 3), to_string(size, 3)));
    }
    builder.set(voxel, lists_blocked);
  }
  return std::move(builder).build();
}

std::string format_voxel_map(const Voxels& voxels) {
  const auto [width, height, depth] = voxels.extent();
  std::string text = fmt::format("voxel {} {} {}\n", width, height, depth);
  for (int z = 0; z < depth; ++z) {
    for (int y = 0; y < height; ++y) {
      for (int chunk = 0; chunk < voxels.chunk_extent().width; ++chunk) {
        for (auto blocked = ~voxels.free_bits(chunk, y, z); blocked != 0; blocked &= blocked - 1) {
          const int x = chunk * Voxels::chunk_side + std::countr_zero(blocked);
          if (x < width) text += fmt::format("{} {} {}\n", x, y, z);
        }
      }
    }
  }
  return text;
}

}  // namespace navbench::detail
