// Tiled's .tmx maps and .tsx tile sets, through pugixml.
#include <fmt/format.h>

#include "navbench/core/libraries.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/tiles/tile_map.hpp"

#if NAVBENCH_HAS_PUGIXML
#include <algorithm>
#include <pugixml.hpp>
#endif

namespace navbench::detail {

#if NAVBENCH_HAS_PUGIXML

namespace {

using pugi::xml_node;

/// A point marks a place, and covers nothing.
std::size_t count_shapes(xml_node group) {
  std::size_t count = 0;
  for (const xml_node object : group.children("object"))
    count += object.child("point").empty() ? 1 : 0;
  return count;
}

class XmlReader {
 public:
  XmlReader(const InputFile& text, const Limits& limits) : text_(text) {
    // pugixml copies the text, and takes about this much for an element or an attribute.
    constexpr std::uint64_t node_bytes = 64;
    const std::string& bytes = text.bytes;
    const auto nodes = std::ranges::count_if(bytes, [](char c) { return c == '<' || c == '='; });
    check_memory(text, 2 * bytes.size() + nodes * node_bytes, limits);
    const pugi::xml_parse_result parsed =
        document_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (parsed.status == pugi::status_ok) return;
    throw InputError(text.name, line_at(text, parsed.offset),
                     "this is not well-formed XML: " + lowercase(parsed.description()));
  }

  TileMap map() const {
    const xml_node root = document_.document_element();
    if (root.attribute("width").empty() && root.attribute("orientation").empty())
      fail(root, "this is not a Tiled map, as <map> has no orientation and no width");
    TileMap map{.orientation = root.attribute("orientation").as_string("orthogonal"),
                .is_infinite = root.attribute("infinite").as_bool(),
                .size = size_of(root, {0, 0}),
                .tile_width = number(root, "tilewidth", 0.0),
                .tile_height = number(root, "tileheight", 0.0)};
    for (const xml_node set : root.children("tileset")) map.sets.push_back(set_of(set));
    add_layers(root, {}, map);
    map.assets = assets();
    return map;
  }

  TileSet set() const {
    const xml_node root = document_.document_element();
    if (std::string_view(root.name()) != "tileset") fail(root, "this is not a Tiled tile set");
    TileSet set = set_of(root);
    set.assets = assets();
    return set;
  }

 private:
  std::set<std::string> assets() const {
    std::set<std::string> names;
    // This visits every node, without recursion.
    document_.find_node([&names](xml_node node) {
      const auto name =
          node.attribute(std::string_view(node.name()) == "image" ? "source" : "template");
      if (!name.empty()) names.insert(name.value());
      return false;
    });
    return names;
  }

  [[noreturn]] void fail(xml_node node, const std::string& cause) const {
    throw InputError(text_.name, line_at(text_, node.offset_debug()), cause);
  }

  /// pugixml would take anything that is no number for 0.
  template <class Number>
  Number number(xml_node node, const char* name, Number usual) const {
    const pugi::xml_attribute attribute = node.attribute(name);
    if (attribute.empty()) return usual;
    if (const auto value = parse_number<Number>(trimmed(attribute.value()))) return *value;
    fail(node, fmt::format("{} is {}, which is not a number that it can be", name,
                           quote(attribute.value())));
  }

  Extent size_of(xml_node node, Extent usual) const {
    return {number(node, "width", usual.width), number(node, "height", usual.height)};
  }

  TileSet set_of(xml_node node) const {
    TileSet set{number(node, "firstgid", 1U), node.attribute("source").value(),
                number(node, "tilewidth", 0.0), number(node, "tileheight", 0.0)};
    for (const xml_node each : node.children("tile")) {
      TileSet::Tile& tile = set.tiles[number(each, "id", 0U)];
      // Tiled 1.9 alone wrote "class".
      tile.its_class = each.attribute("type").as_string(each.attribute("class").value());
      tile.collides = count_shapes(each.child("objectgroup")) > 0;
      for (const xml_node property : each.child("properties").children("property")) {
        tile.collides |=
            says_collides(property.attribute("name").value(), property.attribute("value").value());
      }
    }
    return set;
  }

  /// `holder` is `data` itself, or a chunk in it.
  TileChunk chunk_of(xml_node data, xml_node holder, Extent usual) const {
    TileChunk chunk{.corner = {number(holder, "x", 0), number(holder, "y", 0)},
                    .size = size_of(holder, usual),
                    .encoding = data.attribute("encoding").value(),
                    .compression = data.attribute("compression").value(),
                    .offset = static_cast<std::size_t>(holder.offset_debug())};
    for (const xml_node part : holder.children()) {
      if (!chunk.encoding.empty()) {
        chunk.data += part.value();
      } else if (std::string_view(part.name()) == "tile") {
        append_tile(chunk.data, number(part, "gid", 0U));
      }
    }
    return chunk;
  }

  void add_chunks(xml_node node, const TileMap& map, TileLayer& layer) const {
    const xml_node data = node.child("data");
    for (const xml_node chunk : data.children("chunk"))
      layer.chunks.push_back(chunk_of(data, chunk, {0, 0}));
    if (!layer.chunks.empty() || (map.is_infinite && data.first_child().empty())) return;
    if (data.empty()) fail(node, "this layer has no <data>");
    layer.chunks.push_back(chunk_of(data, data, size_of(node, map.size)));
    layer.chunks.back().corner = {number(node, "x", 0), number(node, "y", 0)};
  }

  void add_layers(xml_node parent, const TileLayer& group, TileMap& map) const {
    for (const xml_node node : parent.children()) {
      const std::string_view kind = node.name();
      if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
      TileLayer layer = group.member(node.attribute("name").value(),
                                     {number(node, "offsetx", 0.0), number(node, "offsety", 0.0)},
                                     node.attribute("visible").as_bool(true));
      if (kind == "group") {
        add_layers(node, layer, map);
        continue;
      }
      layer.holds_objects = kind == "objectgroup";
      layer.shapes = count_shapes(node);
      if (!layer.holds_objects) add_chunks(node, map, layer);
      map.layers.push_back(std::move(layer));
    }
  }

  const InputFile& text_;
  pugi::xml_document document_;
};

}  // namespace

TileMap parse_tmx(const InputFile& text, const Limits& limits) {
  return XmlReader(text, limits).map();
}

TileSet parse_tsx(const InputFile& text, const Limits& limits) {
  return XmlReader(text, limits).set();
}

#else

TileMap parse_tmx(const InputFile& text, const Limits& /*limits*/) {
  throw InputError(text.name, "a Tiled map in XML " + needs(Library::pugixml));
}

TileSet parse_tsx(const InputFile& text, const Limits& /*limits*/) {
  throw InputError(text.name, "a tile set in XML " + needs(Library::pugixml));
}

#endif

}  // namespace navbench::detail
