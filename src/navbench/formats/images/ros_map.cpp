#include "navbench/formats/images/ros_map.hpp"

#include "navbench/core/error.hpp"
#include "navbench/core/libraries.hpp"

#if NAVBENCH_HAS_YAML_CPP

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/formats/images/image.hpp"
#include "navbench/support/named_file.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

/// YAML takes the blanks that come with pasted text for letters. Only a comment can bear one, or
/// the inside of a name.
void refuse_odd_blanks(const std::string& name, std::string_view text) {
  constexpr std::array<std::array<std::string_view, 2>, 8> blanks{
      {{"\u00a0", "a no-break space (U+00A0)"},
       {"\u2002", "an en space (U+2002)"},
       {"\u2003", "an em space (U+2003)"},
       {"\u2009", "a thin space (U+2009)"},
       {"\u200b", "a zero-width space (U+200B)"},
       {"\u202f", "a narrow no-break space (U+202F)"},
       {"\u3000", "an ideographic space (U+3000)"},
       {"\ufeff", "a byte-order mark (U+FEFF)"}}};
  constexpr std::string_view around_words = " \t\r:,[]{}";
  std::size_t number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    if (line.starts_with('#')) continue;
    line = line.substr(0, std::min(line.find(" #"), line.find("\t#")));
    for (std::size_t at = 0; at < line.size(); ++at) {
      const auto blank = std::ranges::find_if(
          blanks, [&](const auto& known) { return line.substr(at).starts_with(known[0]); });
      if (blank == blanks.end()) continue;
      const std::size_t end = at + (*blank)[0].size();
      const auto is_in_word = [&](std::size_t place) {
        return place < line.size() && around_words.find(line[place]) == std::string_view::npos;
      };
      if (at > line.find(':') && is_in_word(at - 1) && is_in_word(end)) continue;
      throw InputError(name, number,
                       fmt::format("column {} has {}, which is no space to YAML: type a plain "
                                   "space in its place",
                                   at + 1, (*blank)[1]));
    }
  }
}

class Description {
 public:
  Description(const InputFile& file, const WarningHandler& warn) : name_(file.name) {
    std::string text = file.bytes;
    // yaml-cpp takes no carriage return alone for the end of a line.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    refuse_odd_blanks(name_, text);
    YAML::Node root;
    try {
      root = YAML::Load(text);
    } catch (const YAML::Exception& error) {
      throw InputError(name_, error.mark.line + 1,
                       "this is not valid YAML: " + printable(error.msg));
    }
    if (!root.IsMap()) throw InputError(name_, "this is not a ROS map: it has no \"image\"");
    const std::vector<std::string> keys{"image",           "resolution",  "origin", "negate",
                                        "occupied_thresh", "free_thresh", "mode"};
    // "Negate: 1" must not be passed over, which would invert the map.
    for (const auto& entry : root) {
      if (!entry.first.IsScalar()) continue;
      const std::string key = lowercase(entry.first.Scalar());
      if (!values_.emplace(key, entry.second).second)
        fail(entry.first, quote(key) + " is given twice");
      if (std::ranges::count(keys, key) > 0) {
        if (entry.second.IsNull()) fail(entry.first, key + " has no value");
      } else if (warn) {
        const std::size_t line = entry.first.Mark().line + 1;
        warn(InputError(name_, line, "ignoring the " + unknown_name("key", key, keys)).what());
      }
    }
  }

  bool has(const char* key) const { return values_.contains(key); }

  YAML::Node operator[](const char* key) const {
    if (!has(key)) throw InputError(name_, fmt::format("a ROS map needs \"{}\"", key));
    return values_.at(key);
  }

  std::string word(const char* key) const {
    if (!(*this)[key].IsScalar()) fail(values_.at(key), fmt::format("{} must be one value", key));
    return values_.at(key).Scalar();
  }

  double number(const YAML::Node& node, const char* what, double least, double most) const {
    const std::string text = node.IsScalar() ? node.Scalar() : "";
    const auto value = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
    if (value && *value >= least && *value <= most) return *value;
    fail(node, fmt::format("{} must be a number from {} to {}", what, least, most));
  }
  double number(const char* key, double least, double most) const {
    return number((*this)[key], key, least, most);
  }

  InputError remark(const YAML::Node& node, const std::string& cause) const {
    return {name_, static_cast<std::size_t>(node.Mark().line + 1), cause};
  }
  [[noreturn]] void fail(const YAML::Node& node, const std::string& cause) const {
    throw remark(node, cause);
  }

 private:
  std::string name_;
  std::map<std::string, YAML::Node> values_;
};

bool is_negated(const Description& map) {
  const std::string word = map.has("negate") ? lowercase(map.word("negate")) : "0";
  if (word == "1" || word == "true") return true;
  if (word != "0" && word != "false") map.fail(map["negate"], "negate must be 0 or 1");
  return false;
}

enum class Mode : std::uint8_t { trinary, scale, raw };
enum class Space : std::uint8_t { free, unknown, occupied };

Mode mode_of(const Description& map) {
  const std::vector<std::string> names{"trinary", "scale", "raw"};
  const std::string mode = map.has("mode") ? lowercase(map.word("mode")) : names.front();
  const auto found = std::ranges::find(names, mode);
  if (found == names.end()) map.fail(map["mode"], unknown_name("mode", mode, names));
  return static_cast<Mode>(found - names.begin());
}

/// How Nav2's map server reads a pixel. What it gives an occupancy from 1 to 99 is unknown here,
/// but in raw mode the thresholds judge that.
struct Reading {
  explicit Reading(const Description& map)
      : occupied(map.number("occupied_thresh", 0, 1)),
        free(map.number("free_thresh", 0, occupied)),
        negated(is_negated(map)),
        mode(mode_of(map)) {}

  Space of(const Pixel& pixel) const {
    if (mode == Mode::raw) {
      const double occupancy = std::round(pixel.shade() * 255) / 100;
      return occupancy > 1 ? Space::unknown : by_thresholds(occupancy);
    }
    if (!pixel.is_opaque()) return Space::unknown;
    const double occupancy = negated ? pixel.shade() : 1 - pixel.shade();
    const Space space = by_thresholds(occupancy);
    if (space != Space::unknown || mode != Mode::scale) return space;
    const double per_cent = std::round(100 * (occupancy - free) / (occupied - free));
    return per_cent == 0 ? Space::free : per_cent == 100 ? Space::occupied : Space::unknown;
  }

  Space by_thresholds(double occupancy) const {
    if (occupancy <= free) return Space::free;
    return occupancy >= occupied ? Space::occupied : Space::unknown;
  }

  double occupied;
  double free;
  bool negated;
  Mode mode;
};

/// Nav2's saver has written a `free_thresh` under which its own grey for unknown space is free.
void warn_of_unknown_taken_for_free(const Description& map, const Reading& reading,
                                    const Image& image, const WarningHandler& warn) {
  constexpr Pixel unseen{205, 205, 205, 255, 255};
  if (!warn || reading.mode == Mode::raw || reading.negated || reading.of(unseen) != Space::free)
    return;
  std::uint64_t count = 0;
  for (std::uint64_t index = 0; index < image.extent.cells(); ++index)
    count += image[index].is_opaque() && image[index].colour() == unseen.colour() ? 1 : 0;
  if (count == 0) return;
  warn(map.remark(map["free_thresh"],
                  fmt::format(
                      "{:.3g}% of the pixels are grey 205, which the map saver writes for "
                      "unknown space. They are free here, as in ROS; {}free_thresh: 0.196 "
                      "would make them unknown",
                      100 * static_cast<double>(count) / static_cast<double>(image.extent.cells()),
                      reading.mode == Mode::scale ? "mode: trinary with " : ""))
           .what());
}

/// The file gives the outer corner of the bottom left pixel.
LevelFrame frame_of(const Description& map, int height) {
  constexpr double far = 1e9;
  const YAML::Node origin = map["origin"];
  if (!origin.IsSequence() || origin.size() != 3) map.fail(origin, "origin must be [x, y, yaw]");
  const auto part = [&](int i) { return map.number(origin[i], "each part of origin", -far, far); };
  LevelFrame frame{{part(0), part(1)}, map.number("resolution", 1 / far, far), Up::z, part(2)};
  frame.origin = frame.to_level({0.5, 0.5 - height});
  return frame;
}

}  // namespace

LoadedMap read_ros_map(InputFile&& file, const std::filesystem::path& path,
                       const LoadOptions& options) {
  file = as_text(std::move(file));
  const Description map(file, options.warn);
  const std::string image_name = map.word("image");
  const Reading reading(map);
  InputFile image_file;
  try {
    image_file = read_named_file(image_name, file, path, options);
  } catch (const InputError& error) {
    if (error.file() != file.name) throw;
    map.fail(map["image"], error.cause());
  }
  const Image image = read_image(image_file, limits_of(options));
  const Level level{frame_of(map, image.extent.height), 2};
  const bool unknown_is_free = options.level.unknown_is_free.value_or(false);
  if (!unknown_is_free) warn_of_unknown_taken_for_free(map, reading, image, options.warn);
  std::string letters(image.extent.cells(), Terrain::wall_letter);
  std::uint64_t unknown = 0;
  for (std::size_t index = 0; index < letters.size(); ++index) {
    const Space space = reading.of(image[index]);
    unknown += space == Space::unknown ? 1 : 0;
    if (space == Space::free || (space == Space::unknown && unknown_is_free))
      letters[index] = Terrain::open_letter;
  }
  const World world = Grid(image.extent.width, image.extent.height, letters);
  LoadedMap loaded(world.with_level(std::make_shared<const Level>(level)));
  loaded.unknown_cells = unknown;
  if (reading.mode != Mode::raw && 2 * unknown < letters.size()) {
    loaded.remedies = [negate = reading.negated ? 0 : 1] {
      return std::vector{fmt::format("negate: {} in the file swaps free and occupied", negate)};
    };
  }
  return loaded;
}

}  // namespace navbench::detail

#else

navbench::detail::LoadedMap navbench::detail::read_ros_map(InputFile&& file,
                                                           const std::filesystem::path&,
                                                           const LoadOptions&) {
  throw InputError(file.name, "reading a ROS map " + needs(Library::yaml_cpp));
}

#endif
