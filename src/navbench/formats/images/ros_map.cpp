#include "navbench/formats/images/ros_map.hpp"

#include "navbench/core/error.hpp"
#include "navbench/core/libraries.hpp"

#if NAVBENCH_HAS_YAML_CPP

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/formats/images/image.hpp"
#include "navbench/support/named_file.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

class Description {
 public:
  Description(const InputFile& file, const WarningHandler& warn) : name_(file.name) {
    std::string text = file.bytes;
    // yaml-cpp takes no carriage return alone for the end of a line.
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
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

  [[noreturn]] void fail(const YAML::Node& node, const std::string& cause) const {
    throw InputError(name_, node.Mark().line + 1, cause);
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

/// Whether a pixel's value is its occupancy in per cent, and not a shade.
bool is_raw(const Description& map) {
  const std::string mode = map.has("mode") ? lowercase(map.word("mode")) : "trinary";
  if (mode != "trinary" && mode != "scale" && mode != "raw") {
    map.fail(map["mode"], unknown_name("mode", mode, {"trinary", "scale", "raw"}));
  }
  return mode == "raw";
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

World read_ros_map(InputFile file, const std::filesystem::path& path, const LoadOptions& options) {
  file = as_text(std::move(file));
  const Description map(file, options.warn);
  const std::string image_name = map.word("image");
  const double occupied = map.number("occupied_thresh", 0, 1);
  const double free = map.number("free_thresh", 0, occupied);
  const bool negated = is_negated(map);
  const bool raw = is_raw(map);
  const bool unknown_is_free = options.level.unknown_is_free.value_or(false);
  InputFile image_file;
  try {
    image_file = read_named_file(image_name, file, path, options);
  } catch (const InputError& error) {
    if (error.file() != file.name) throw;
    map.fail(map["image"], error.cause());
  }
  const Image image = read_image(image_file, limits_of(options));
  const World world = image.to_grid([&](float shade) {
    const double occupancy = raw ? std::round(shade * 255) / 100.0 : negated ? shade : 1.0 - shade;
    if (shade == Image::transparent || occupancy > 1) return unknown_is_free;
    return occupancy < free || (unknown_is_free && occupancy <= occupied);
  });
  return world.with_level(std::make_shared<const Level>(Level{frame_of(map, image.height), 2}));
}

}  // namespace navbench::detail

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition needs its own
navbench::World navbench::detail::read_ros_map(InputFile file, const std::filesystem::path&,
                                               const LoadOptions&) {
  throw InputError(file.name, "reading a ROS map " + needs(Library::yaml_cpp));
}

#endif
