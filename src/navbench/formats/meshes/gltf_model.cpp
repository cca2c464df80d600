// tinygltf refuses a file for a fault in a light or a texture, or for a buffer that has no bytes,
// and takes a member of the wrong type for an absent one. So it is given only the geometry,
// checked.
#include "navbench/formats/meshes/gltf_model.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {
namespace {

using Json = nlohmann::json;

/// The members that bear on geometry. One with ! must be there, and * stands for any name.
Json geometry_layout() {
  Json layout = Json::parse(R"({
    "!asset": {"!version": "text"}, "extensionsRequired": ["text"], "scene": "index",
    "scenes": [{"nodes": ["index"]}],
    "nodes": [{"children": ["index"], "mesh": "index", "skin": "index", "weights": ["number"],
               "matrix": ["number"], "translation": ["number"], "rotation": ["number"],
               "scale": ["number"]}],
    "meshes": [{"weights": ["number"],
                "primitives": [{"!attributes": {"*": "index"}, "indices": "index", "mode": "index",
                                "targets": [{"POSITION": "index"}]}]}],
    "skins": [{"!joints": ["index"], "inverseBindMatrices": "index"}],
    "accessors": [{"bufferView": "index", "byteOffset": "size", "!componentType": "index",
                   "normalized": "flag", "!count": "index", "!type": "text",
                   "sparse": {"!count": "index",
                              "!indices": {"!bufferView": "index", "byteOffset": "index",
                                           "!componentType": "index"},
                              "!values": {"!bufferView": "index", "byteOffset": "index"}}}],
    "bufferViews": [{"!buffer": "index", "byteOffset": "size", "!byteLength": "size",
                     "byteStride": "index"}],
    "buffers": [{"!byteLength": "size", "uri": "text"}]})");
  layout["nodes"][0]["extensions"][gltf_instancing] =
      Json::parse(R"({"!attributes": {"*": "index"}})");
  for (const char* name : gltf_meshopt) {
    layout["bufferViews"][0]["extensions"][name] = Json::parse(
        R"({"!buffer": "index", "byteOffset": "index", "!byteLength": "index", "!count": "index",
            "!byteStride": "index", "!mode": "text", "filter": "text"})");
  }
  return layout;
}

[[noreturn]] void refuse(const std::string& place, std::string_view fault) {
  throw InputError(fmt::format("{} {}", quote(place), fault));
}

Json checked_value(Json& value, const std::string& kind, const std::string& place) {
  if (kind == "index" || kind == "size") {
    const std::uint64_t most = kind == "index" ? INT_MAX : std::uint64_t{1} << 48;
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > static_cast<double>(most) || number != std::trunc(number)) {
      refuse(place, fmt::format("must be a whole number from 0 to {}", most));
    }
    return static_cast<std::uint64_t>(number);
  }
  if (kind == "number" && !value.is_number()) refuse(place, "must be a number");
  if (kind == "text" && !value.is_string()) refuse(place, "must be a string");
  if (kind == "flag" && !value.is_boolean()) refuse(place, "must be true or false");
  return std::move(value);
}

/// Takes out of `value` what `layout` lists.
Json checked(Json& value, const Json& layout, const std::string& place) {
  if (layout.is_string()) return checked_value(value, layout.get<std::string>(), place);
  if (value.type() != layout.type())
    refuse(place, fmt::format("must be an {}", layout.type_name()));
  Json kept(layout.type());
  if (layout.is_array()) {
    for (Json& item : value) {
      kept.push_back(checked(item, layout[0], fmt::format("{}[{}]", place, kept.size())));
    }
    return kept;
  }
  const auto place_of = [&](const std::string& key) {
    return place.empty() ? key : place + '.' + key;
  };
  for (auto& [key, member] : value.get_ref<Json::object_t&>()) {
    for (const std::string& name : {key, '!' + key, std::string("*")}) {
      if (member.is_null() || key.starts_with('!') || !layout.contains(name)) continue;
      kept[key] = checked(member, layout[name], place_of(key));
      break;
    }
  }
  for (const auto& [name, unused] : layout.get_ref<const Json::object_t&>()) {
    if (name.starts_with('!') && !kept.contains(name.substr(1)))
      refuse(place_of(name.substr(1)), "is missing");
  }
  return kept;
}

/// The extensions that are named anywhere within some sections of the file.
std::set<std::string> extensions_in(const Json& file, std::initializer_list<const char*> sections) {
  std::vector<const Json*> waiting;
  for (const char* section : sections) {
    if (file.contains(section)) waiting.push_back(&file[section]);
  }
  std::set<std::string> names;
  while (!waiting.empty()) {
    const Json& value = *waiting.back();
    waiting.pop_back();
    if (!value.is_structured()) continue;
    for (const Json& member : value) waiting.push_back(&member);
    if (const auto found = value.find("extensions"); found != value.end() && found->is_object()) {
      for (const auto& [name, unused] : found->get_ref<const Json::object_t&>()) names.insert(name);
    }
  }
  return names;
}

/// After its vendor, an extension's name gives its subject.
bool has_name_of_looks(const std::string& extension) {
  constexpr std::array subjects{"material", "texture",     "image",     "light",
                                "camera",   "environment", "technique", "animation",
                                "audio",    "packing",     "xmp",       "blend"};
  const std::string_view subject = std::string_view(extension).substr(extension.find('_') + 1);
  return std::ranges::any_of(subjects, [&](const char* each) { return subject.starts_with(each); });
}

void check_extensions(const Json& file, const Json& required) {
  const auto of_looks =
      extensions_in(file, {"materials", "textures", "images", "samplers", "cameras", "animations"});
  const auto of_geometry = extensions_in(
      file, {"scenes", "nodes", "meshes", "skins", "accessors", "bufferViews", "buffers"});
  for (const Json& each : required) {
    const auto name = each.get<std::string>();
    if (name == "KHR_mesh_quantization" || name == gltf_instancing ||
        std::ranges::count(gltf_meshopt, name) > 0 || has_name_of_looks(name) ||
        (of_looks.contains(name) && !of_geometry.contains(name))) {
      continue;
    }
    throw InputError(fmt::format(
        "it requires the extension {}, which navbench does not read: export it without that. "
        "Meshopt compression, quantisation and instancing, as gltfpack writes them, are read",
        quote(name)));
  }
}

[[noreturn]] void refuse_version(std::string_view version) {
  throw InputError(
      fmt::format("this is not glTF 2, but version {}: export it as glTF 2.0", quote(version)));
}

/// Returns the JSON chunk.
std::string_view split_glb(const InputFile& file, GltfModel& gltf) {
  constexpr std::size_t header_bytes = 12;
  ByteReader header(file.name, file.bytes);
  header.bytes(4);
  if (const auto version = header.uint32(); version != 2) refuse_version(std::to_string(version));
  ByteReader chunks = ByteReader(file.name, file.bytes).part(header.uint32());
  chunks.bytes(header_bytes);
  std::optional<std::string_view> json;
  while (!chunks.at_padding()) {
    const std::uint32_t size = chunks.uint32();
    const std::string_view kind = chunks.bytes(4);
    const std::string_view bytes = chunks.bytes(size);
    if (kind == "JSON" && !json) json = bytes;
    if (kind.starts_with("BIN") && !gltf.binary_chunk) gltf.binary_chunk = bytes;
  }
  if (!json) throw InputError("the file has no JSON chunk");
  return *json;
}

/// Old exporters write names in other encodings than UTF-8, which a JSON parser refuses. The only
/// strings that count are URIs, in which %XX stands for a byte.
std::string with_ascii_strings(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  bool in_string = false;
  bool is_escaped = false;
  for (const char letter : json) {
    if (letter == '"' && !is_escaped) in_string = !in_string;
    is_escaped = letter == '\\' && !is_escaped;
    if (const auto byte = static_cast<unsigned char>(letter); in_string && byte > SCHAR_MAX) {
      text += fmt::format("%{:X}", byte);
    } else {
      text += letter;
    }
  }
  return text;
}

/// A JSON value allocates as it is destroyed, so running out of memory while there is one ends the
/// program. This throws std::bad_alloc beforehand, unless there is room for all that reading takes.
void check_room_to_parse(std::string_view json) {
  constexpr std::size_t bytes_a_value = 300;
  constexpr std::size_t bytes_an_object = 1000;
  std::size_t bytes = (std::size_t{1} << 20) + 5 * json.size();
  for (const char letter : json) {
    if (letter == ',' || letter == '[') bytes += bytes_a_value;
    if (letter == '{') bytes += bytes_an_object;
  }
  void* volatile room = ::operator new(bytes);
  ::operator delete(room);
}

Json parsed(const std::string& json, bool has_lines) {
  try {
    return Json::parse(json);
  } catch (const Json::parse_error& error) {
    const std::string_view before = std::string_view(json).substr(0, error.byte - 1);
    const auto line =
        1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
    throw InputError("", has_lines ? line : 0,
                     error.byte > json.size()
                         ? "the file is cut off: its JSON ends too soon"
                         : "this is not glTF: its JSON cannot be read at " +
                               quote(std::string_view(json).substr(before.size(), 20)));
  } catch (const Json::out_of_range&) {
    throw InputError("a number is too large");
  }
}

Json geometry_of(Json file) {
  if (!file.contains("asset")) throw InputError("this is not glTF: its JSON has no \"asset\"");
  if (const Json& asset = file["asset"]; asset.contains("version")) {
    const Json& version = asset["version"];
    if (version.is_string() && !version.get<std::string>().starts_with('2'))
      refuse_version(version.get<std::string>());
  }
  Json geometry = checked(file, geometry_layout(), "");
  check_extensions(file, geometry["extensionsRequired"]);
  return geometry;
}

}  // namespace

GltfModel read_gltf_model(InputFile& file) {
  GltfModel gltf;
  const bool is_binary = file.bytes.starts_with("glTF");
  if (is_binary && file.bytes[4] == 1) return {.version_1 = std::move(file.bytes)};
  if (!is_binary) file = as_text(std::move(file));
  std::string json = with_ascii_strings(is_binary ? split_glb(file, gltf) : file.bytes);
  if (!is_binary) std::string().swap(file.bytes);
  check_room_to_parse(json);
  // tinygltf refuses a stride that is no multiple of 4, which does no harm here.
  std::vector<std::size_t> strides;
  {
    Json whole = parsed(json, !is_binary);
    // Version 1 keeps things by name, and not in lists.
    if (whole.contains("scenes") && whole["scenes"].is_object())
      return {.version_1 = std::move(json)};
    Json geometry = geometry_of(std::move(whole));
    for (Json& view : geometry["bufferViews"]) {
      strides.push_back(view.value("byteStride", 0));
      view.erase("byteStride");
    }
    for (Json& buffer : geometry["buffers"]) {
      Json& uri = buffer["uri"];
      gltf.buffers.push_back({buffer["byteLength"].get<std::uint64_t>(),
                              uri.is_null() ? "" : std::move(uri.get_ref<std::string&>())});
    }
    geometry.erase("buffers");
    json = geometry.dump();
  }
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf.model, &error, &warning, json.data(),
                                                json.size(), "")) {
    if (error == std::bad_alloc().what()) throw std::bad_alloc();
    throw InputError("this is not valid glTF: " + printable(trimmed(error).substr(0, 200)));
  }
  for (std::size_t i = 0; i < strides.size(); ++i)
    gltf.model.bufferViews[i].byteStride = strides[i];
  return gltf;
}

}  // namespace navbench::detail
