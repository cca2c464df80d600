// Which cells of a tile map block, and which have a cost. docs/tile-maps.md gives the rules.
#include "navbench/formats/tiles/tile_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>

#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/decode.hpp"
#include "navbench/support/named_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// The four bits above these say how a tile is flipped or turned.
constexpr std::uint32_t number_bits = 0x0FFF'FFFF;
/// No corner is further from 0 in tiles, so that sums of a few fit an int.
constexpr int farthest = 1 << 28;

/// What a cell holds until all layers are laid, besides a wall or a letter of the costs.
constexpr char no_tile = '\0';
constexpr char plain_tile = '\1';

std::string name_of(const TileLayer& layer) { return fmt::to_string(fmt::join(layer.path, "/")); }

/// "'a', 'b' and 'c'", or "none". A long list is cut short.
std::string names_of(const std::vector<TileLayer>& layers, bool (*wanted)(const TileLayer&)) {
  constexpr std::size_t most = 30;
  std::vector<std::string> names;
  for (const TileLayer& layer : layers) {
    if (!wanted(layer) || names.size() > most) continue;
    names.push_back(names.size() < most ? quote(name_of(layer)) : "more");
  }
  return names.empty() ? "none" : listed(names);
}

bool holds_tiles(const TileLayer& layer) { return !layer.holds_objects; }
bool holds_shapes(const TileLayer& layer) { return layer.holds_objects && layer.shapes > 0; }

/// By its own name, that of a group that it is in, or a path such as "house/walls".
bool answers_to(const TileLayer& layer, const std::string& name) {
  return std::ranges::count(layer.path, name) > 0 || (name_of(layer) + "/").starts_with(name + "/");
}

/// Gives an error that names no file the name of this one.
template <class Work>
auto blaming(const InputFile& file, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (!error.file().empty()) throw;
    throw InputError(file.name, error.cause());
  }
}

bool is_xml(const InputFile& text) { return !xml_root(text.bytes).empty(); }

void check_orientation(const std::string& orientation) {
  // Each of these is a square grid, however it is drawn.
  if (orientation == "orthogonal" || orientation == "isometric" || orientation == "oblique") return;
  throw InputError(fmt::format(
      "this map is {}, so its tiles do not neighbour as a square grid's do: navbench reads "
      "orthogonal and isometric maps, and takes any other layout as a graph (.gr)",
      orientation == "hexagonal" || orientation == "staggered" ? orientation : quote(orientation)));
}

void check_layer_names(const TileMap& map, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    bool is_known = false;
    bool has_tiles = false;
    for (const TileLayer& layer : map.layers) {
      if (!answers_to(layer, name)) continue;
      is_known = true;
      has_tiles |= holds_tiles(layer);
    }
    if (has_tiles) continue;
    throw InputError(fmt::format(
        "{} {}; the layers of tiles are {}", quote(name),
        is_known ? "holds objects, and --layer takes only tiles" : "is no layer of tiles",
        names_of(map.layers, holds_tiles)));
  }
}

bool names_a_class(const Terrain& terrain) {
  return std::ranges::any_of(terrain.names(),
                             [](const auto& named) { return !parse_number<double>(named.first); });
}

/// No output may replace a file that the map names, whether or not it is read.
void announce(const std::set<std::string>& names, const fs::path& folder,
              const LoadOptions& options) {
  if (!options.on_named_file) return;
  for (const std::string& name : names) {
    if (const auto file = find_in_folder(name, folder)) options.on_named_file(*file);
  }
}

TileSet read_set(const TileSet& named, const InputFile& text, const fs::path& path,
                 const LoadOptions& options) {
  const InputFile file = as_text_or_xml(read_named_file(named.source, text, path, options));
  TileSet set =
      blaming(file, [&] { return (is_xml(file) ? parse_tsx : parse_tsj)(file, options.limits); });
  set.first_number = named.first_number;
  return set;
}

void read_outside_sets(TileMap& map, const InputFile& text, const fs::path& path,
                       const LoadOptions& options) {
  // With layers named, a map loads without the files of its tile sets.
  const bool are_needed = options.level.layers.empty() || names_a_class(options.terrain);
  const fs::path folder = path.parent_path();
  std::set<std::string> sources;
  for (TileSet& set : map.sets) {
    // Tiled's own tiles, for automapping, are inside the editor.
    if (set.source.empty() || set.source.starts_with(":/")) continue;
    if (!sources.insert(set.source).second) {
      if (!are_needed) continue;
      throw InputError(fmt::format("it names the tile set {} twice", quote(set.source)));
    }
    const auto file = find_in_folder(set.source, folder);
    try {
      set = read_set(set, text, path, options);
    } catch (const InputError&) {
      if (are_needed) throw;
    }
    if (file) announce(set.assets, file->parent_path(), options);
  }
  announce(sources, folder, options);
}

/// Such a name is one of a grid's own letters to the costs, and so cannot name a class.
bool is_letter(const std::string& name) {
  return name.size() == 1 && !parse_number<int>(name) && name[0] != Terrain::open_letter &&
         name[0] != Terrain::wall_letter;
}

/// Lays the layers over one another, from the lowest up.
class CellMaker {
 public:
  CellMaker(TileMap map, const InputFile& text, const LoadOptions& options)
      : map_(std::move(map)),
        text_(text),
        options_(options),
        lettering_(options.terrain, text.name) {
    std::ranges::sort(map_.sets, {}, &TileSet::first_number);
    ranks_[plain_tile] = 1;
    ranks_[Terrain::wall_letter] = 4;
  }

  World world() {
    measure();
    cells_.assign(size_.cells(), no_tile);
    for (const TileLayer& layer : map_.layers) lay(layer);
    check_lettered_classes();
    const bool has_gaps = cells_.find(no_tile) != std::string::npos;
    const char plain = meaning_of_plain_tiles(has_gaps);
    const auto gap = has_gaps ? lettering_.letter_of("0") : std::nullopt;
    std::ranges::replace(cells_, plain_tile, plain);
    std::ranges::replace(cells_, no_tile, gap.value_or(Terrain::open_letter));
    warn_of_the_rest(has_gaps && !gap && plain == Terrain::open_letter && has_ground_);
    return World(Grid(size_.width, size_.height, cells_))
        .with_legend(lettering_.legend("tile", options_.warn));
  }

 private:
  struct Kind {
    /// 0 until a cell has the tile.
    char letter = 0;
    bool is_oversized = false;
  };

  bool is_upright() const { return map_.orientation == "orthogonal"; }
  bool has_named_layers() const { return !options_.level.layers.empty(); }

  /// In whole tiles. On other maps than upright ones, an offset only draws a layer higher.
  Cell shift_of(const TileLayer& layer) const {
    const auto tiles = [](double pixels, double side) {
      const double count = side > 0 ? std::round(pixels / side) : 0;
      if (!(std::abs(count) <= farthest)) throw InputError("a layer's offset is too large");
      return static_cast<int>(count);
    };
    if (!is_upright()) return {};
    return {tiles(layer.offset.x, map_.tile_width), tiles(layer.offset.y, map_.tile_height)};
  }

  /// Sets the map's place and size, and holds all to the limits before anything is unpacked.
  void measure() {
    const Limits limits = limits_of(options_);
    if (!map_.is_infinite) check_map_size(map_.size, 2, limits);
    Cell low{INT32_MAX, INT32_MAX};
    Cell high{INT32_MIN, INT32_MIN};
    std::uint64_t unpacked = 0;
    for (const TileLayer& layer : map_.layers) {
      for (const TileChunk& chunk : layer.chunks) {
        check_map_size(chunk.size, 2, limits);
        if (std::max(std::abs(std::int64_t{chunk.corner.x}),
                     std::abs(std::int64_t{chunk.corner.y})) > farthest)
          throw InputError(
              fmt::format("the layer {} lies too far from 0,0", quote(name_of(layer))));
        const Cell corner = chunk.corner + shift_of(layer);
        low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
        high = {std::max(high.x, corner.x + chunk.size.width),
                std::max(high.y, corner.y + chunk.size.height)};
        if (!chunk.compression.empty()) unpacked += chunk.size.cells() * sizeof(std::uint32_t);
      }
    }
    if (unpacked > limits.unpacked_bytes) {
      throw InputError("its layers unpack to more than " +
                       limit_and_remedy(limits, &Limits::unpacked_bytes, unpacked));
    }
    if (low.x > high.x)
      throw InputError("this map has no tiles, and navbench reads no objects or images");
    origin_ = map_.is_infinite ? low : Cell();
    size_ = map_.is_infinite ? Extent{high.x - low.x, high.y - low.y} : map_.size;
    check_map_size(size_, 2, limits);
    // The grid copies the cells.
    check_memory(text_, 2 * size_.cells(), limits);
  }

  Kind first_kind_of(std::uint32_t number) {
    static const TileSet::Tile usual;
    const TileSet::Tile* tile = &usual;
    bool is_large = false;
    if (auto set = std::ranges::upper_bound(map_.sets, number, {}, &TileSet::first_number);
        set != map_.sets.begin()) {
      --set;
      if (const auto found = set->tiles.find(number - set->first_number); found != set->tiles.end())
        tile = &found->second;
      is_large = set->tile_width > map_.tile_width || set->tile_height > map_.tile_height;
    }
    const bool collides = tile->collides && !has_named_layers();
    has_colliders_ |= collides;
    // A tile's own number overrides its class.
    std::string name = tile->its_class.size() > 1 ? tile->its_class : "";
    std::optional<char> letter =
        parse_number<double>(name) ? std::nullopt : lettering_.letter_of(name);
    if (const auto own = lettering_.letter_of(std::to_string(number))) {
      letter = own;
      name = std::to_string(number);
    }
    if (!letter && is_letter(tile->its_class)) lettered_[tile->its_class[0]].insert(number);
    if (!letter) return {collides ? Terrain::wall_letter : plain_tile, collides && is_large};
    const Terrain& terrain = options_.terrain;
    const bool is_free = name.size() == 1 ? terrain.is_free(name[0]) : terrain.names().at(name) > 0;
    ranks_[*letter] = is_free ? 2 : 3;
    has_named_tiles_ = true;
    return {*letter};
  }

  const Kind& kind_of(std::uint32_t number) {
    Kind& kind = number < low_kinds_.size() ? low_kinds_[number] : high_kinds_[number];
    if (kind.letter != 0) return kind;
    constexpr std::uint64_t entry_bytes = 64;
    check_memory(text_, high_kinds_.size() * entry_bytes, options_.limits);
    kind = first_kind_of(number);
    has_oversized_ |= kind.is_oversized;
    return kind;
  }

  /// `first` is the cell of the first tile. Returns whether any of them is more than ground.
  bool lay_row(Cell first, std::span<const std::uint32_t> tiles, char plain) {
    if (first.y < 0 || first.y >= size_.height) return false;
    char* row = &cells_[static_cast<std::size_t>(first.y) * size_.width];
    bool matters = false;
    const int end = std::min(first.x + static_cast<int>(tiles.size()), size_.width);
    for (int x = std::max(first.x, 0); x < end; ++x) {
      const std::uint32_t number = tiles[x - first.x] & number_bits;
      if (number == 0) continue;
      char letter = kind_of(number).letter;
      if (letter == plain_tile) letter = plain;
      matters |= letter != plain_tile;
      has_ground_ |= letter != Terrain::wall_letter;
      if (ranks_[letter] >= ranks_[row[x]]) row[x] = letter;
    }
    return matters;
  }

  void lay(const TileLayer& layer) {
    const bool blocks = std::ranges::any_of(
        options_.level.layers, [&](const std::string& name) { return answers_to(layer, name); });
    bool matters = false;
    for (const TileChunk& chunk : layer.chunks) {
      const Cell corner = chunk.corner + shift_of(layer) - origin_;
      try {
        decode_rows(chunk, [&](int y, std::span<const std::uint32_t> tiles) {
          matters |=
              lay_row(corner + Cell{0, y}, tiles, blocks ? Terrain::wall_letter : plain_tile);
        });
      } catch (const InputError& error) {
        throw InputError(text_.name, chunk.offset == 0 ? 0 : line_at(text_, chunk.offset),
                         fmt::format("in the layer {}, {}", quote(name_of(layer)), error.cause()));
      }
    }
    if (matters && !blocks && !layer.is_visible)
      warn(fmt::format("the layer {} is hidden, and counts all the same", quote(name_of(layer))));
    if ((matters || has_one_layer_) && holds_tiles(layer) && layer.offset != Position()) {
      warn(fmt::format(
          "the layer {} is drawn {},{} pixels off the grid, so its tiles are moved by "
          "{} cells",
          quote(name_of(layer)), layer.offset.x, layer.offset.y, to_string(shift_of(layer), 2)));
    }
  }

  static std::string cannot_name(char letter, const std::set<std::uint32_t>& tiles) {
    return fmt::format(
        "--costs cannot name the class {}, as it is one letter: give it a longer name, or name its "
        "tiles by number ({})",
        quote({&letter, 1}), fmt::join(tiles, ", "));
  }

  /// Costs that repeat a letter's default, as T=blocked does, look like none, and get only a
  /// warning.
  void check_lettered_classes() const {
    const Terrain usual;
    const Terrain& given = options_.terrain;
    for (const auto& [letter, tiles] : lettered_) {
      if (given.has_meaning(letter) != usual.has_meaning(letter) ||
          given.is_free(letter) != usual.is_free(letter) || given.factor(letter) != 1)
        throw InputError(cannot_name(letter, tiles));
    }
  }

  /// For those that neither a named layer, their tile set nor the costs give a meaning.
  char meaning_of_plain_tiles(bool has_gaps) const {
    if (has_named_layers() || has_colliders_) return Terrain::open_letter;
    const std::string layers = names_of(map_.layers, holds_tiles);
    const bool has_plain_tiles = cells_.find(plain_tile) != std::string::npos;
    if (has_one_layer_ && has_gaps) {
      if (has_plain_tiles) {
        warn(
            fmt::format("taking the tiles of the only layer, {}, for walls; --costs gives a tile "
                        "another meaning",
                        layers));
      }
      return Terrain::wall_letter;
    }
    if (!has_named_tiles_ && !(has_gaps && options_.terrain.has_meaning('0'))) refuse_to_guess();
    if (has_plain_tiles) {
      warn(fmt::format("taking the tiles that --costs does not name for free{}",
                       has_one_layer_ ? "" : "; --layer blocks all those of one of " + layers));
    }
    return Terrain::open_letter;
  }

  [[noreturn]] void refuse_to_guess() const {
    constexpr std::size_t most = 64;
    std::vector<std::string> numbers;
    for (std::size_t number = 0; number < low_kinds_.size() && numbers.size() <= most; ++number) {
      if (low_kinds_[number].letter != 0)
        numbers.push_back(numbers.size() < most ? std::to_string(number) : "more");
    }
    std::string classes;
    for (const auto& [letter, tiles] : lettered_) classes += ". " + cannot_name(letter, tiles);
    throw InputError(fmt::format(
        "nothing says which tiles block, as none has a true 'collides' property or a collision "
        "shape: name a layer of walls with --layer, or tiles by number, as in --costs "
        "\"NUMBER=blocked\". Its layers: {}. Its tiles: {}{}",
        names_of(map_.layers, holds_tiles), numbers.empty() ? "none" : listed(numbers), classes));
  }

  void warn_of_the_rest(bool has_void) const {
    for (const auto& [letter, tiles] : lettered_) warn(cannot_name(letter, tiles));
    if (origin_ != Cell())
      warn(fmt::format("the map is infinite, and cell 0,0 is its tile {}", to_string(origin_, 2)));
    if (has_void && map_.is_infinite)
      warn("the cells that have no tile are free; --costs \"0=blocked\" blocks them");
    if (has_oversized_ && is_upright())
      warn("some tiles that collide are larger than the map's, and each blocks only its own cell");
    if (!has_named_layers() && std::ranges::any_of(map_.layers, holds_shapes)) {
      warn(fmt::format("only tiles block, so the objects in {} are left out",
                       names_of(map_.layers, holds_shapes)));
    }
  }

  void warn(const std::string& cause) const {
    if (options_.warn) options_.warn(InputError(text_.name, cause).what());
  }

  TileMap map_;
  const InputFile& text_;
  const LoadOptions& options_;
  Lettering lettering_;
  bool has_one_layer_ = std::ranges::count_if(map_.layers, holds_tiles) == 1;
  /// The tile that is the cell 0,0.
  Cell origin_{};
  Extent size_{};
  std::string cells_;
  /// By number. Real maps have only low ones.
  std::vector<Kind> low_kinds_ = std::vector<Kind>(std::size_t{1} << 16);
  std::unordered_map<std::uint32_t, Kind> high_kinds_;
  /// By letter. A tile covers a lower one unless that has a higher rank, so what blocks stays.
  std::array<std::uint8_t, 128> ranks_{};
  bool has_colliders_ = false;
  bool has_named_tiles_ = false;
  /// The tiles on the map whose class is one letter, unless the costs name their numbers.
  std::map<char, std::set<std::uint32_t>> lettered_;
  bool has_oversized_ = false;
  bool has_ground_ = false;
};

}  // namespace

TileLayer TileLayer::member(std::string name, Position own_offset, bool is_shown) const {
  // Each layer holds the names of its groups, so a file must not make those long.
  constexpr std::size_t longest_name = 256;
  if (path.size() > max_depth) throw InputError(fmt::format("groups lie over {} deep", max_depth));
  if (name.size() > longest_name)
    throw InputError(fmt::format("the name {} is too long", quote(name)));
  TileLayer layer{path, offset + own_offset, is_visible && is_shown};
  layer.path.push_back(std::move(name));
  return layer;
}

bool says_collides(std::string_view name, std::string_view value) {
  return lowercase(name) == "collides" && (lowercase(value) == "true" || value == "1");
}

std::size_t line_at(const InputFile& text, std::size_t offset) {
  const std::string_view before = std::string_view(text.bytes).substr(0, offset);
  return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

void check_memory(const InputFile& text, std::uint64_t bytes, const Limits& limits) {
  if (bytes <= limits.memory_bytes) return;
  throw InputError(text.name, "reading it would take more memory than " +
                                  limit_and_remedy(limits, &Limits::memory_bytes, bytes));
}

bool is_tile_map(const InputFile& text) {
  return xml_root(text.bytes) == "map" || trimmed(text.bytes).starts_with('{');
}

World read_tile_map(const InputFile& text, const fs::path& path, const LoadOptions& options) {
  return blaming(text, [&] {
    TileMap map = (is_xml(text) ? parse_tmx : parse_tmj)(text, options.limits);
    check_orientation(map.orientation);
    check_layer_names(map, options.level.layers);
    announce(map.assets, path.parent_path(), options);
    read_outside_sets(map, text, path, options);
    return CellMaker(std::move(map), text, options).world();
  });
}

}  // namespace navbench::detail
