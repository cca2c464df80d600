// What a glTF or GLB file says of its geometry, through tinygltf.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <optional>

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

inline constexpr const char* gltf_instancing = "EXT_mesh_gpu_instancing";
inline constexpr std::array gltf_meshopt{"EXT_meshopt_compression", "KHR_meshopt_compression"};

struct GltfBuffer {
  std::uint64_t size;
  /// Empty for the one that a GLB file holds, and for one that only stands for compressed data.
  std::string uri;
};

struct GltfModel {
  /// Each member has the type that glTF gives it, and no number that counts is below 0. Whether
  /// an index or an offset is in range is left to its user. It has no buffers.
  tinygltf::Model model{};
  std::vector<GltfBuffer> buffers{};
  /// A view of the file.
  std::optional<std::string_view> binary_chunk{};
  /// Set in place of the rest for version 1 of glTF: all of the file.
  std::optional<std::string> version_1{};
};

/// May change `file`, which must outlive the result. Throws InputError.
GltfModel read_gltf_model(InputFile& file);

/// The item that an index of the file stands for.
template <class Item>
const Item& gltf_item(const std::vector<Item>& items, int index, std::string_view kind) {
  if (index >= 0 && index < std::ssize(items)) return items[index];
  throw InputError(
      fmt::format("there is no {} {}: there are {}, from 0", kind, index, items.size()));
}

}  // namespace navbench::detail
