#include "navbench/formats/refusals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/voxel_map.hpp"
#include "navbench/support/decode.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

/// A reader of the first lines only, since the text may be large.
TextReader start_of(const InputFile& text) {
  constexpr std::size_t length = std::size_t{1} << 16;
  const std::size_t first = trimmed(text.bytes).data() - text.bytes.data();
  return {{text.name, text.bytes.substr(0, first + length)}, {}};
}

bool is_header(const TextReader& line) {
  // Prose and the names of a table's columns may begin with the same words.
  return has_voxel_header(line) || (has_grid_header(line) && line.fields().size() <= 3);
}

/// Without a header: it is mostly ground and walls, or it is a rectangle of letters.
bool looks_like_rows(TextReader& text, const Terrain& terrain) {
  std::size_t letters = 0;
  std::size_t known = 0;
  std::size_t rows = 0;
  bool is_rectangle = true;
  for (const std::size_t width = text.line().size(); !text.at_end(); text.next(), ++rows) {
    const std::string_view row = text.line();
    is_rectangle &= row.size() == width && row.find_first_of(" \t,;=:") == std::string_view::npos;
    letters += row.size() - std::ranges::count(row, ' ');
    // Words are full of the lower case letters that have a meaning.
    known += std::ranges::count_if(
        row, [&](char c) { return terrain.has_meaning(c) && (c < 'a' || c > 'z'); });
  }
  return 2 * known >= letters || (is_rectangle && rows > 2);
}

bool has_only_letters(std::string_view text, const Terrain& terrain) {
  return std::ranges::all_of(text, [&](char c) { return terrain.has_meaning(c); });
}

/// Whether each line could be a row, but for separators at its end.
bool has_only_rows(std::string_view text, const Terrain& terrain) {
  return std::ranges::all_of(text, [&](char c) {
    return terrain.has_meaning(c) || (c <= ' ' && c > 0) || c == ',' || c == ';';
  });
}

}  // namespace

void refuse_by_name(const std::string& name) {
  constexpr std::array<std::array<std::string_view, 2>, 6> remedies{
      {{".dae .blend .3ds .max .ma .mb .usd .usda .usdc .usdz .3mf .x3d .wrl .abc .off .dxf .skp ",
        "export the mesh as glTF, OBJ, PLY, STL or FBX"},
       {".ot ", "write the tree as a binary .bt file, which OctoMap's convert_octree does"},
       {".jpg .jpeg .gif .tif .tiff .webp .tga .psd .svg .ppm .pbm ", "save the image as PNG"},
       {".xls .xlsx .ods .fods ", "save the sheet as CSV"},
       {".pcd .las .laz .xyz ", "make a mesh or an OctoMap .bt file of the points"},
       {".mat .h5 .hdf5 .pkl ", "save the array as .npy or CSV"}}};
  const std::string extension = extension_of(unpacked_name(name));
  for (const auto& [extensions, remedy] : remedies) {
    if (extension.empty() || extensions.find(extension + " ") == std::string_view::npos) continue;
    throw InputError(name, fmt::format("navbench does not read {} files: {}", extension, remedy));
  }
}

std::string not_a_map(std::string_view what) {
  std::vector<std::string_view> extensions;
  for (const MapFormat& format : map_formats())
    std::ranges::copy(format.extensions, std::back_inserter(extensions));
  std::erase(extensions, ".json");
  return fmt::format(
      "this is not a map that navbench reads: it is {}. These would work: {}. Of JSON, only "
      "Tiled's is read",
      what, fmt::join(extensions, " "));
}

InputFile as_map_text(InputFile file) {
  const std::string name = file.name;
  try {
    return as_text_or_xml(std::move(file));
  } catch (const NotText&) {
    refuse_by_name(name);
    throw InputError(
        name, not_a_map("binary, or text that is neither UTF-8 nor UTF-16 with a byte-order mark"));
  }
}

bool begins_as_moving_ai(const InputFile& text, const Terrain& terrain) {
  const std::string_view all = trimmed(text.bytes);
  const auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };
  if (has_only_letters(trimmed({all.begin(), std::ranges::find_if(all, is_line_end)}), terrain) &&
      has_only_rows(all, terrain))
    return true;
  if (!xml_root(all).empty()) return false;
  TextReader start = start_of(text);
  start.skip_comments();
  return is_header(start);
}

void refuse_other_text(const InputFile& text, const Terrain& terrain) {
  const std::string extension = extension_of(unpacked_name(text.name));
  if (begins_as_moving_ai(text, terrain)) return;
  refuse_by_name(text.name);
  if (const std::string_view root = xml_root(text.bytes); !root.empty()) {
    throw InputError(text.name, root == "tileset"
                                    ? not_a_map_but_tile_set
                                    : not_a_map(fmt::format("XML of the kind {}, and no Tiled map",
                                                            quote(root))));
  }
  TextReader start = start_of(text);
  start.skip_comments();
  // The reader has more to say of these, and comments may be longer than what was looked at.
  if (start.at_end() || extension == ".3dmap" || extension == ".vox" || extension == ".binvox")
    return;
  if (extension == ".toml" && start.line().find_first_of("=[") != std::string_view::npos)
    start.fail_file("this is not a map: a TOML file is for navbench suite or sim");
  if (start.keyword() == "version" && start.fields().size() == 2 &&
      (start.fields()[1] == "1" || start.fields()[1] == "1.0" || start.fields()[1] == "2"))
    start.fail("this is a scenario, not a map");
  start.rewind();
  if (looks_like_rows(start, terrain)) return;
  start.rewind();
  start.fail(not_a_map(fmt::format(
      "text that begins with {}, and not with 'type octile', 'voxel X Y Z' or a row of cells",
      quote(start.line()))));
}

}  // namespace navbench::detail
