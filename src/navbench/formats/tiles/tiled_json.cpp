// Tiled's .tmj maps and .tsj tile sets, in today's form and in that before Tiled 1.2.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "navbench/core/text.hpp"
#include "navbench/formats/refusals.hpp"
#include "navbench/formats/tiles/tile_map.hpp"

namespace navbench::detail {
namespace {

using nlohmann::json;

/// Builds the document, but keeps a list of tiles as one string of four bytes a tile, which is a
/// quarter of the memory. The string is wrapped as {"": bytes}, to tell it from base64.
class Builder final : public json::json_sax_t {
 public:
  Builder(const InputFile& text, const Limits& limits) : text_(text), limits_(limits) {}

  json& document() { return root_; }
  std::set<std::string>& assets() { return assets_; }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*typed*/) override {
    // Scripts write whole numbers with a point.
    const bool is_whole = value >= 0 && value <= UINT32_MAX && value == std::floor(value);
    return is_whole ? number_unsigned(static_cast<std::uint64_t>(value)) : add(value);
  }
  bool number_unsigned(std::uint64_t value) override {
    if (!are_tiles_ || value > UINT32_MAX) return add(value);
    append_tile(tiles_, static_cast<std::uint32_t>(value));
    return true;
  }
  bool string(std::string& value) override {
    if (key_ == "image" || key_ == "template") assets_.insert(value);
    return add(std::move(value));
  }
  bool binary(json::binary_t& /*value*/) override { return false; }
  bool key(std::string& name) override {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override {
    const bool is_data = !open_.empty() && open_.back()->is_object() && key_ == "data";
    open(json::array());
    are_tiles_ = is_data;
    tiles_.clear();
    return true;
  }
  bool end_array() override {
    if (are_tiles_) (*open_.back() = json::object())[""] = std::move(tiles_);
    are_tiles_ = false;
    return close();
  }
  bool parse_error(std::size_t offset, const std::string& token,
                   const json::exception& /*error*/) override {
    throw InputError(text_.name, line_at(text_, offset),
                     offset > text_.bytes.size()
                         ? "this is not a map, nor whole JSON: it ends too soon"
                         : "this is not a map, nor well-formed JSON: it fails at " + quote(token));
  }

 private:
  json& place(json value) {
    constexpr std::uint64_t value_bytes = 128;
    check_memory(text_, 2 * text_.bytes.size() + ++values_ * value_bytes, limits_);
    // Anything but a tile leaves an ordinary list, which no layer takes.
    are_tiles_ = false;
    if (open_.empty()) return root_ = std::move(value);
    if (open_.back()->is_array()) return open_.back()->emplace_back(std::move(value));
    return (*open_.back())[key_] = std::move(value);
  }
  bool add(json value) {
    place(std::move(value));
    return true;
  }
  bool open(json value) {
    open_.push_back(&place(std::move(value)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  const InputFile& text_;
  const Limits& limits_;
  json root_;
  std::set<std::string> assets_;
  std::vector<json*> open_;
  std::string key_;
  bool are_tiles_ = false;
  std::string tiles_;
  std::uint64_t values_ = 0;
};

/// The document, and the pictures and templates that it names.
std::pair<json, std::set<std::string>> parsed(const InputFile& text, const Limits& limits) {
  Builder builder(text, limits);
  json::sax_parse(text.bytes, &builder);
  return {std::move(builder.document()), std::move(builder.assets())};
}

/// Null if there is none.
const json& member(const json& object, const char* key) {
  static const json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

[[noreturn]] void refuse_key(std::string_view key, std::string_view wanted) {
  throw InputError(fmt::format("{} is not {}, as in a file of Tiled's", quote(key), wanted));
}

std::string text_of(const json& object, const char* key, const std::string& usual = "") {
  const json& value = member(object, key);
  if (value.is_null()) return usual;
  if (!value.is_string()) refuse_key(key, "text");
  return value.get<std::string>();
}

double number_of(const json& object, const char* key, double usual = 0) {
  const json& value = member(object, key);
  if (value.is_null()) return usual;
  if (!value.is_number()) refuse_key(key, "a number");
  return value.get<double>();
}

int whole_of(const json& object, const char* key, int usual = 0) {
  const double value = number_of(object, key, usual);
  if (value != std::floor(value) || std::abs(value) > INT32_MAX) refuse_key(key, "a whole number");
  return static_cast<int>(value);
}

Extent size_of(const json& object, Extent usual) {
  return {whole_of(object, "width", usual.width), whole_of(object, "height", usual.height)};
}

/// A point marks a place, and covers nothing.
std::size_t count_shapes(const json& group) {
  std::size_t count = 0;
  for (const json& object : member(group, "objects"))
    count += member(object, "point") == true ? 0 : 1;
  return count;
}

/// Properties are a list, or before Tiled 1.2 an object.
bool has_collides(const json& properties) {
  const auto says = [](const std::string& name, const json& value) {
    if (value.is_structured()) return false;
    return says_collides(name, value.is_string() ? value.get<std::string>() : value.dump());
  };
  for (auto each = properties.begin(); each != properties.end(); ++each) {
    if (properties.is_object() ? says(each.key(), *each)
                               : says(text_of(*each, "name"), member(*each, "value")))
      return true;
  }
  return false;
}

/// Tiles are a list, or before Tiled 1.2 an object whose keys are their IDs.
std::uint32_t id_of(const json& tiles, const json::const_iterator& tile) {
  if (!tiles.is_object()) return whole_of(*tile, "id");
  if (const auto id = parse_number<std::uint32_t>(tile.key())) return *id;
  refuse_key(tile.key(), "a tile's ID");
}

TileSet set_of(const json& object) {
  TileSet set{static_cast<std::uint32_t>(whole_of(object, "firstgid", 1)),
              text_of(object, "source"), number_of(object, "tilewidth"),
              number_of(object, "tileheight")};
  const json& tiles = member(object, "tiles");
  for (auto each = tiles.begin(); each != tiles.end(); ++each) {
    set.tiles[id_of(tiles, each)] = {
        count_shapes(member(*each, "objectgroup")) > 0 || has_collides(member(*each, "properties")),
        text_of(*each, "type", text_of(*each, "class"))};
  }
  const json& older = member(object, "tileproperties");
  for (auto each = older.begin(); each != older.end(); ++each)
    set.tiles[id_of(older, each)].collides |= has_collides(*each);
  return set;
}

/// `holder` is `layer` itself, or a chunk of it. Its data is moved out.
TileChunk chunk_of(const json& layer, json& holder, Extent usual) {
  TileChunk chunk{.corner = {whole_of(holder, "x"), whole_of(holder, "y")},
                  .size = size_of(holder, usual),
                  .compression = text_of(layer, "compression")};
  const bool is_list = member(member(holder, "data"), "").is_string();
  if (!is_list && !member(holder, "data").is_string()) {
    throw InputError(
        fmt::format("the data of the layer {} is not base64 or a list of tiles' numbers",
                    quote(text_of(layer, "name"))));
  }
  if (!is_list) chunk.encoding = text_of(layer, "encoding", "base64");
  chunk.data = std::move((is_list ? holder["data"][""] : holder["data"]).get_ref<std::string&>());
  return chunk;
}

void add_layers(json& parent, const TileLayer& group, TileMap& map) {
  if (!member(parent, "layers").is_array()) return;
  for (json& object : parent["layers"]) {
    const std::string kind = text_of(object, "type", "tilelayer");
    TileLayer layer = group.member(text_of(object, "name"),
                                   {number_of(object, "offsetx"), number_of(object, "offsety")},
                                   member(object, "visible") != false);
    if (kind == "group") add_layers(object, layer, map);
    if (kind != "tilelayer" && kind != "objectgroup") continue;
    layer.holds_objects = kind == "objectgroup";
    layer.shapes = count_shapes(object);
    if (member(object, "chunks").is_array()) {
      for (json& chunk : object["chunks"]) layer.chunks.push_back(chunk_of(object, chunk, {0, 0}));
    } else if (!layer.holds_objects) {
      layer.chunks.push_back(chunk_of(object, object, size_of(object, map.size)));
    }
    map.layers.push_back(std::move(layer));
  }
}

bool is_tile_set(const json& root) {
  return member(root, "type") == "tileset" || root.contains("tilecount") ||
         (root.contains("tilewidth") && !root.contains("layers")) || root.contains("tiles");
}

void refuse_other_json(const json& root) {
  if (member(root, "layers").is_array() &&
      (member(root, "type") == "map" || root.contains("tilewidth") || root.contains("orientation")))
    return;
  if (root.contains("schema") && root.contains("context") && root.contains("runs"))
    throw InputError("this is not a map: results are for navbench report, gate and merge");
  if (member(root, "type") == "tileset") throw InputError(not_a_map_but_tile_set);
  if (member(root, "asset").contains("version"))
    throw InputError("this is glTF, which navbench knows by its name: end that with .gltf");
  throw InputError(not_a_map("JSON, but no Tiled map"));
}

}  // namespace

TileMap parse_tmj(const InputFile& text, const Limits& limits) {
  auto [root, assets] = parsed(text, limits);
  refuse_other_json(root);
  TileMap map{.orientation = text_of(root, "orientation", "orthogonal"),
              .is_infinite = member(root, "infinite") == true,
              .size = size_of(root, {0, 0}),
              .tile_width = number_of(root, "tilewidth"),
              .tile_height = number_of(root, "tileheight"),
              .assets = std::move(assets)};
  for (const json& set : member(root, "tilesets")) map.sets.push_back(set_of(set));
  add_layers(root, {}, map);
  return map;
}

TileSet parse_tsj(const InputFile& text, const Limits& limits) {
  auto [root, assets] = parsed(text, limits);
  if (!is_tile_set(root)) throw InputError("this is not a Tiled tile set");
  TileSet set = set_of(root);
  set.assets = std::move(assets);
  return set;
}

}  // namespace navbench::detail
