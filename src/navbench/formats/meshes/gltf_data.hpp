// The numbers of a glTF file: its buffers, their views, and the accessors that read those.
#pragma once

#include <map>

#include "navbench/formats/meshes/gltf_model.hpp"
#include "navbench/formats/meshes/mesh_builder.hpp"

namespace navbench::detail {

/// A table of numbers, all of which lie within their buffer.
class GltfTable {
 public:
  std::size_t size() const { return size_; }
  /// False for a table of zeros that has no bytes in the file.
  bool has_data() const { return !dense_.bytes.empty() || !sparse_rows_.empty(); }
  bool holds_floats() const { return dense_.type == TINYGLTF_COMPONENT_TYPE_FLOAT; }

  double at(std::size_t row, int column) const;
  /// Three columns, from `first` on.
  Position position(std::size_t row, int first = 0) const {
    return {at(row, first), at(row, first + 1), at(row, first + 2)};
  }
  /// Throws InputError unless the number is that of one of `count` items of this kind.
  std::uint32_t index(std::size_t row, int column, std::size_t count, std::string_view kind) const;

 private:
  friend class GltfData;

  struct Rows {
    std::string_view bytes{};
    std::size_t stride = 0;
    int type = 0;
    bool is_normalised = false;

    double at(std::size_t row, int column) const;
  };

  std::size_t size_ = 0;
  Rows dense_;
  /// The rows that `sparse_` replaces, in rising order.
  std::vector<std::size_t> sparse_rows_;
  Rows sparse_;
};

/// Reads and decodes a buffer only once it is needed, so that one of textures may be missing. It
/// must outlive its tables, and its arguments must outlive it. Throws InputError.
class GltfData {
 public:
  GltfData(const GltfModel& gltf, const InputFile& file, const std::filesystem::path& path,
           const LoadOptions& options, MeshBuilder& builder)
      : gltf_(&gltf), file_(&file), path_(&path), options_(&options), builder_(&builder) {}

  /// An accessor that must have this type, such as TINYGLTF_TYPE_VEC3, and so many rows, if given.
  GltfTable table(int index, int type, std::string_view use,
                  std::optional<std::size_t> wanted_rows = {});

  /// The bytes of a file in its folder or below.
  std::string read_named(const std::string& uri) const;

 private:
  void read_sparse(const tinygltf::Accessor& accessor, GltfTable& table);
  GltfTable::Rows rows(int view_index, std::uint64_t offset, std::uint64_t count, int columns,
                       int type);
  std::string_view view(int index);
  std::string decoded(int view_index, const tinygltf::Value& compression);
  std::string_view part_of_buffer(int index, std::uint64_t offset, std::uint64_t size);
  std::string_view buffer(int index);

  const GltfModel* gltf_;
  const InputFile* file_;
  const std::filesystem::path* path_;
  const LoadOptions* options_;
  MeshBuilder* builder_;
  std::map<int, std::string> buffers_;
  std::map<int, std::string> decoded_views_;
};

}  // namespace navbench::detail
