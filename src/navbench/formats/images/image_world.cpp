#include "navbench/formats/images/image_world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <unordered_map>

#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/images/image.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

constexpr double usual_threshold = 0.5;

/// What a pixel makes of its cell.
struct Ground {
  char letter = Terrain::open_letter;
  /// Infinite if it is blocked.
  double factor = 0;
  bool is_unknown = false;
};

/// A cell is its dearest pixel, so that no wall is lost. It is unknown only if no wall closes it.
bool is_dearer(const Ground& a, const Ground& b) {
  if (a.factor != b.factor) return a.factor > b.factor;
  if (a.is_unknown != b.is_unknown) return a.is_unknown != std::isinf(a.factor);
  // A plain wall stays one whatever the colours cost later.
  return std::pair(a.letter == Terrain::wall_letter, a.letter) >
         std::pair(b.letter == Terrain::wall_letter, b.letter);
}

std::string name_of_colour(std::uint32_t colour) { return fmt::format("#{:06x}", colour); }

std::uint32_t parse_colour(const std::string& file, const std::string& name) {
  std::uint32_t colour = 0;
  std::from_chars(name.data() + 1, name.data() + name.size(), colour, 16);
  if (name_of_colour(colour & 0xffffff) == name) return colour;
  throw InputError(file, fmt::format("costs: {} is not a colour such as #00ff00", quote(name)));
}

/// What each pixel means: that which the costs give its colour or its grey value, or else free or
/// blocked by its brightness.
class Meanings {
 public:
  Meanings(const std::string& file, const LoadOptions& options)
      : lettering_(options.terrain, file),
        threshold_(static_cast<float>(options.level.threshold.value_or(usual_threshold))),
        invert_(options.level.invert),
        unknown_is_free_(options.level.unknown_is_free.value_or(false)) {
    const Legend legend = lettering_.legend("", {});
    terrain_ = options.terrain.bound_to(legend);
    for (const auto& [name, letter] : legend) {
      if (name.starts_with('#')) colours_[parse_colour(file, name)] = name;
      if (const auto grey = parse_number<int>(name)) greys_[*grey] = name;
      has_names_ = has_names_ || (letter != Terrain::open_letter && letter != Terrain::wall_letter);
    }
  }

  Ground of(const Pixel& pixel) {
    if (pixel.is_mostly_clear()) return plain(unknown_is_free_, /*is_unknown=*/true);
    if (const std::string* name = has_names_ ? name_for(pixel) : nullptr)
      return lettered(lettering_.letter_of(*name).value_or(Terrain::wall_letter));
    return plain((static_cast<float>(pixel.shade()) >= threshold_) != invert_);
  }

  bool is_named(const Pixel& pixel) const { return name_for(pixel) != nullptr; }

  /// Once every pixel has been seen.
  Legend legend(const WarningHandler& warn) const {
    return lettering_.legend("colour or grey value", warn);
  }

 private:
  const std::string* name_for(const Pixel& pixel) const {
    if (const auto found = colours_.find(pixel.colour()); found != colours_.end())
      return &found->second;
    const auto found = greys_.find(pixel.grey().value_or(INT_MIN));
    return found != greys_.end() ? &found->second : nullptr;
  }

  Ground lettered(char letter, bool is_unknown = false) const {
    return {letter, terrain_.is_free(letter) ? terrain_.factor(letter) : INFINITY, is_unknown};
  }
  Ground plain(bool is_free, bool is_unknown = false) const {
    return lettered(is_free ? Terrain::open_letter : Terrain::wall_letter, is_unknown);
  }

  Lettering lettering_;
  Terrain terrain_;
  std::map<std::uint32_t, std::string> colours_;
  std::map<int, std::string> greys_;
  bool has_names_ = false;
  float threshold_;
  bool invert_;
  bool unknown_is_free_;
};

int pixels_to_a_side(const std::string& name, const LevelOptions& options) {
  const double size = options.cell_size.value_or(1);
  if (size == std::floor(size) && size <= Grid::max_side) return static_cast<int>(size);
  throw InputError(name, fmt::format("an image's --cell-size is a whole number of pixels, from 1 "
                                     "to {}, not {}",
                                     Grid::max_side, size));
}

/// The image lies on the ground of a level with y up, where whole coordinates are pixels' centres.
std::shared_ptr<const Level> level_of_pixels(int side) {
  const double centre = (side - 1) / 2.0;
  return std::make_shared<const Level>(
      Level{{{centre, 0, centre}, static_cast<double>(side), Up::y}});
}

struct Cells {
  World world;
  std::uint64_t unknown = 0;
};

Cells cells_of(const Image& image, Meanings& meanings, int side) {
  const auto [width, height, depth] = image.extent;
  std::vector<Ground> row((width + side - 1) / side);
  std::string letters;
  letters.reserve(row.size() * ((height + side - 1) / side));
  std::uint64_t unknown = 0;
  std::uint64_t index = 0;
  Pixel last = image[0];
  Ground ground = meanings.of(last);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (const Pixel pixel = image[index++]; pixel != last) ground = meanings.of(last = pixel);
      if (Ground& cell = row[x / side]; is_dearer(ground, cell)) cell = ground;
    }
    if ((y + 1) % side != 0 && y + 1 < height) continue;
    for (Ground& cell : row) {
      letters += cell.letter;
      unknown += cell.is_unknown ? 1 : 0;
      cell = {};
    }
  }
  const auto columns = static_cast<int>(row.size());
  return {Grid(columns, static_cast<int>(letters.size() / columns), letters), unknown};
}

struct ColourUse {
  Pixel pixel{};
  std::uint64_t count = 0;
};

/// The commonest first. Transparent pixels have no colour.
std::vector<ColourUse> colours_of(const Image& image) {
  std::unordered_map<std::uint32_t, ColourUse> uses;
  for (std::uint64_t index = 0; index < image.extent.cells(); ++index) {
    const Pixel pixel = image[index];
    if (!pixel.is_mostly_clear())
      ++uses.try_emplace(pixel.colour(), ColourUse{pixel}).first->second.count;
  }
  std::vector<ColourUse> colours;
  colours.reserve(uses.size());
  for (const auto& [colour, use] : uses) colours.push_back(use);
  std::ranges::sort(colours, std::greater(),
                    [](const ColourUse& use) { return std::pair(use.count, use.pixel.colour()); });
  return colours;
}

std::vector<std::string> remedies_for(const Image& image, Meanings& meanings,
                                      const LevelOptions& options) {
  std::vector<std::string> remedies;
  if (options.cell_size > 1) remedies.emplace_back("a smaller --cell-size closes fewer gaps");
  const std::vector<ColourUse> colours = colours_of(image);
  std::uint64_t coloured = 0;
  for (const ColourUse& use : colours) coloured += use.count;
  // In a drawing on a transparent sheet, the colours are the walls.
  if (2 * coloured < image.extent.cells() || !std::isinf(meanings.of(colours[0].pixel).factor))
    return remedies;
  const Pixel commonest = colours[0].pixel;
  remedies.push_back(fmt::format("--costs \"{}=1\" frees the commonest colour",
                                 name_of_colour(commonest.colour())));
  if (meanings.is_named(commonest)) return remedies;
  if (options.invert) {
    remedies.emplace_back("without --invert, bright pixels are free");
    return remedies;
  }
  if (const double shade = std::floor(commonest.shade() * 100) / 100; shade > 0)
    remedies.push_back(fmt::format("--threshold {} frees all that is as bright", shade));
  remedies.emplace_back("--invert frees the dark pixels");
  return remedies;
}

void warn_of_slips(const std::string& name, const std::filesystem::path& path, const Image& image,
                   const LoadOptions& options) {
  if (!options.warn) return;
  const auto has_clear_pixel = [&image] {
    for (std::uint64_t index = 0; index < image.extent.cells(); ++index) {
      if (image[index].is_mostly_clear()) return true;
    }
    return false;
  };
  const auto warn = [&](const std::string& text) { options.warn(printable(name + ": " + text)); };
  const auto yaml = std::filesystem::path(path).replace_extension(".yaml");
  if (std::error_code ignored; is_regular_file(yaml, ignored)) {
    warn(
        fmt::format("if this is a ROS map's image, give {} in its place, or unknown space may be "
                    "taken for free",
                    yaml.filename().string()));
  } else if (options.level.unknown_is_free && !has_clear_pixel()) {
    warn("--unknown changes nothing, as no pixel is transparent; --threshold says what is free");
  }
}

}  // namespace

LoadedMap read_image_world(InputFile&& file, const std::filesystem::path& path,
                           const LoadOptions& options) {
  const int side = pixels_to_a_side(file.name, options.level);
  const Image image = read_image(file, limits_of(options));
  warn_of_slips(file.name, path, image, options);
  Meanings meanings(file.name, options);
  auto [world, unknown] = cells_of(image, meanings, side);
  if (options.level.cell_size) world = world.with_level(level_of_pixels(side));
  LoadedMap loaded(world.with_legend(meanings.legend(options.warn)));
  if (unknown > 0) loaded.unknown_cells = unknown;
  loaded.remedies = [=, level = options.level]() mutable {
    return remedies_for(image, meanings, level);
  };
  return loaded;
}

}  // namespace navbench::detail
