// Maps of the Tiled editor, as its reference describes them: https://doc.mapeditor.org. Its XML and
// its JSON are read into one TileMap, which is then turned into cells.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>

#include "navbench/support/input_file.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Whether decoded text is for `read_tile_map`, which also says what any other JSON object is.
bool is_tile_map(const InputFile& text);
/// `path` is where the text was read from. Throws InputError.
World read_tile_map(const InputFile& text, const std::filesystem::path& path,
                    const LoadOptions& options);

struct TileSet {
  struct Tile {
    bool collides = false;
    std::string its_class{};
  };

  /// The map's number for the tile with the ID 0.
  std::uint32_t first_number = 1;
  /// If it is not empty, the rest is in that file.
  std::string source{};
  /// In pixels.
  double tile_width = 0;
  double tile_height = 0;
  /// By ID. Only those that the file says something of.
  std::map<std::uint32_t, Tile> tiles{};
  /// The pictures and templates that its own file names, if it has one.
  std::set<std::string> assets{};
};

/// A rectangle of a layer's tiles, still as the file holds them.
struct TileChunk {
  Cell corner{};
  Extent size{};
  /// "csv", "base64", or empty for four bytes a tile, the lowest first.
  std::string encoding{};
  std::string compression{};
  std::string data{};
  /// In the file's text, or 0 if that is not known.
  std::size_t offset = 0;
};

struct TileLayer {
  /// Groups lie no deeper than this in one another.
  static constexpr std::size_t max_depth = 32;

  /// The names of its groups, and then its own.
  std::vector<std::string> path{};
  /// In pixels. It includes its groups', as `is_visible` does.
  Position offset{};
  bool is_visible = true;
  bool holds_objects = false;
  /// Of a layer of objects: those that are more than a point.
  std::size_t shapes = 0;
  std::vector<TileChunk> chunks{};

  /// A layer in this group, with none of its contents yet. Throws InputError, with no file.
  TileLayer member(std::string name, Position own_offset, bool is_shown) const;
};

struct TileMap {
  std::string orientation{};
  bool is_infinite = false;
  Extent size{};
  double tile_width = 0;
  double tile_height = 0;
  std::vector<TileSet> sets{};
  /// From the lowest up. Groups are not among them.
  std::vector<TileLayer> layers{};
  /// The pictures and templates that it names.
  std::set<std::string> assets{};
};

/// These throw InputError.
TileMap parse_tmx(const InputFile& text, const Limits& limits);
TileSet parse_tsx(const InputFile& text, const Limits& limits);
TileMap parse_tmj(const InputFile& text, const Limits& limits);
TileSet parse_tsj(const InputFile& text, const Limits& limits);

/// Whether a tile's property, with its value as text, says that it blocks.
bool says_collides(std::string_view name, std::string_view value);
/// Adds a tile to the data of a chunk that has no encoding.
void append_tile(std::string& data, std::uint32_t tile);
std::size_t line_at(const InputFile& text, std::size_t offset);
/// Throws InputError unless so many bytes are within the limit on memory.
void check_memory(const InputFile& text, std::uint64_t bytes, const Limits& limits);

/// Calls `take(y, tiles)` for each row in turn. Throws InputError, with no file.
void decode_rows(const TileChunk& chunk,
                 const std::function<void(int, std::span<const std::uint32_t>)>& take);

}  // namespace navbench::detail
