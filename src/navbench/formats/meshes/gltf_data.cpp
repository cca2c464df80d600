#include "navbench/formats/meshes/gltf_data.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "navbench/core/text.hpp"
#include "navbench/support/named_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// With a byte for each %XX.
std::string unescaped(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const std::string_view digits = uri.substr(i + 1, uri[i] == '%' ? 2 : 0);
    unsigned char byte = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
    const bool is_escape = end - digits.data() == 2 && byte != 0;
    name += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += digits.size();
  }
  return name;
}

std::string bytes_of_data_uri(const std::string& uri, int buffer) {
  const std::size_t mark = uri.find(";base64,");
  std::vector<unsigned char> bytes;
  std::string type;
  // tinygltf knows only a few media types.
  if (mark == std::string::npos ||
      !tinygltf::DecodeDataURI(&bytes, type, "data:application/octet-stream" + uri.substr(mark), 0,
                               false)) {
    throw InputError(fmt::format("the data of buffer {} is not base64", buffer));
  }
  return {bytes.begin(), bytes.end()};
}

template <class Number>
double number_at(const char* row, int column, bool is_normalised) {
  Number number{};
  std::memcpy(&number, row + column * sizeof(Number), sizeof(Number));
  if (!is_normalised || std::is_floating_point_v<Number>) return number;
  return std::max(static_cast<double>(number) / std::numeric_limits<Number>::max(), -1.0);
}

std::uint64_t bytes_of_component(int type) {
  const int bytes = tinygltf::GetComponentSizeInBytes(type);
  if (bytes < 1 || bytes > 4) throw InputError(fmt::format("{} is no component type", type));
  return bytes;
}

/// meshoptimizer asserts what these ask of a stride and a count.
auto decoder_for(std::string_view mode, std::size_t count, std::size_t stride) {
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  const bool is_index = stride == 2 || stride == 4;
  if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0)
    return Decoder{meshopt_decodeVertexBuffer};
  if (mode == "TRIANGLES" && is_index && count % 3 == 0) return Decoder{meshopt_decodeIndexBuffer};
  if (mode == "INDICES" && is_index) return Decoder{meshopt_decodeIndexSequence};
  throw InputError(
      fmt::format("meshopt has no mode {} for {} items of {} bytes", quote(mode), count, stride));
}

void unfilter(std::string_view filter, std::string& bytes, std::size_t stride) {
  const std::size_t count = bytes.size() / stride;
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    throw InputError(
        fmt::format("meshopt has no filter {} for geometry of {} bytes", quote(filter), stride));
  }
}

}  // namespace

double GltfTable::Rows::at(std::size_t row, int column) const {
  const char* start = bytes.data() + row * stride;
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return number_at<std::int8_t>(start, column, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return number_at<std::uint8_t>(start, column, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return number_at<std::int16_t>(start, column, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return number_at<std::uint16_t>(start, column, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_INT:
      return number_at<std::int32_t>(start, column, is_normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return number_at<std::uint32_t>(start, column, is_normalised);
    default:
      return number_at<float>(start, column, is_normalised);
  }
}

double GltfTable::at(std::size_t row, int column) const {
  const auto sparse = std::ranges::lower_bound(sparse_rows_, row);
  if (sparse != sparse_rows_.end() && *sparse == row)
    return sparse_.at(sparse - sparse_rows_.begin(), column);
  return dense_.bytes.empty() ? 0 : dense_.at(row, column);
}

std::uint32_t GltfTable::index(std::size_t row, int column, std::size_t count,
                               std::string_view kind) const {
  const double number = at(row, column);
  if (number >= 0 && number < static_cast<double>(count) && number == std::trunc(number))
    return static_cast<std::uint32_t>(number);
  throw InputError(fmt::format("there is no {} {}: there are {}, from 0", kind, number, count));
}

GltfTable GltfData::table(int index, int type, std::string_view use,
                          std::optional<std::size_t> wanted_rows) {
  const tinygltf::Accessor& accessor = gltf_item(gltf_->model.accessors, index, "accessor");
  try {
    const int columns = tinygltf::GetNumComponentsInType(type);
    if (accessor.type != type) {
      throw InputError(fmt::format("it must have {} numbers to an element", columns));
    }
    if (wanted_rows && accessor.count != *wanted_rows) {
      throw InputError(
          fmt::format("it must have {} elements, not {}", *wanted_rows, accessor.count));
    }
    GltfTable table;
    table.size_ = accessor.count;
    if (accessor.bufferView >= 0) {
      table.dense_ = rows(accessor.bufferView, accessor.byteOffset, accessor.count, columns,
                          accessor.componentType);
    }
    if (accessor.sparse.isSparse) read_sparse(accessor, table);
    table.dense_.is_normalised = table.sparse_.is_normalised = accessor.normalized;
    return table;
  } catch (const InputError& error) {
    if (!error.file().empty()) throw;
    throw InputError(fmt::format("accessor {} ({}): {}", index, use, error.cause()));
  }
}

void GltfData::read_sparse(const tinygltf::Accessor& accessor, GltfTable& table) {
  const int count = accessor.sparse.count;
  const auto& indices = accessor.sparse.indices;
  const auto& values = accessor.sparse.values;
  GltfTable places;
  places.dense_ = rows(indices.bufferView, indices.byteOffset, count, 1, indices.componentType);
  table.sparse_ = rows(values.bufferView, values.byteOffset, count,
                       tinygltf::GetNumComponentsInType(accessor.type), accessor.componentType);
  for (int i = 0; i < count; ++i) {
    const std::size_t row = places.index(i, 0, table.size(), "element");
    if (i > 0 && row <= table.sparse_rows_.back()) throw InputError("its sparse indices must rise");
    table.sparse_rows_.push_back(row);
  }
}

GltfTable::Rows GltfData::rows(int view_index, std::uint64_t offset, std::uint64_t count,
                               int columns, int type) {
  const std::string_view bytes = view(view_index);
  const std::uint64_t row_bytes = columns * bytes_of_component(type);
  const std::uint64_t given = gltf_->model.bufferViews[view_index].byteStride;
  const std::uint64_t stride = given == 0 ? row_bytes : given;
  if (stride < row_bytes) {
    throw InputError(
        fmt::format("its elements take {} bytes, but lie {} apart", row_bytes, stride));
  }
  const std::uint64_t end = offset + (count == 0 ? 0 : (count - 1) * stride + row_bytes);
  if (end > bytes.size()) {
    throw InputError(fmt::format("it ends at byte {} of buffer view {}, which has only {}", end,
                                 view_index, bytes.size()));
  }
  return {bytes.substr(offset), stride, type};
}

std::string_view GltfData::view(int index) {
  const tinygltf::BufferView& view = gltf_item(gltf_->model.bufferViews, index, "buffer view");
  for (const char* name : gltf_meshopt) {
    if (!view.extensions.contains(name)) continue;
    if (!decoded_views_.contains(index))
      decoded_views_.emplace(index, decoded(index, view.extensions.at(name)));
    return decoded_views_.at(index);
  }
  return part_of_buffer(view.buffer, view.byteOffset, view.byteLength);
}

std::string GltfData::decoded(int view_index, const tinygltf::Value& compression) {
  const auto number = [&](const char* key) {
    return compression.Has(key) ? compression.Get(key).GetNumberAsInt() : 0;
  };
  const auto text = [&](const char* key) { return compression.Get(key).Get<std::string>(); };
  const std::size_t count = number("count");
  const std::size_t stride = number("byteStride");
  const auto decode = decoder_for(text("mode"), count, stride);
  const std::string_view packed =
      part_of_buffer(number("buffer"), number("byteOffset"), number("byteLength"));
  builder_->take_room(static_cast<double>(count * stride));
  std::string bytes(count * stride, '\0');
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    // The first byte gives the kind of data, and the version of its encoding.
    const bool is_too_new = packed.starts_with('\xA1') && MESHOPTIMIZER_VERSION < 230;
    throw InputError(fmt::format(
        "buffer view {} {}", view_index,
        is_too_new ? "has version 1 of meshopt's encoding: build with meshoptimizer 0.23 or later, "
                     "or compress it as EXT_meshopt_compression"
                   : "is not valid meshopt data"));
  }
  if (compression.Has("filter")) unfilter(text("filter"), bytes, stride);
  return bytes;
}

std::string_view GltfData::part_of_buffer(int index, std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t declared = gltf_item(gltf_->buffers, index, "buffer").size;
  const std::string_view bytes = buffer(index);
  if (bytes.size() < declared) {
    throw InputError(fmt::format("buffer {} is cut off: it has {} of its {} bytes", index,
                                 bytes.size(), declared));
  }
  if (offset + size > declared) {
    throw InputError(fmt::format("its view ends at byte {} of buffer {}, which has only {}",
                                 offset + size, index, declared));
  }
  return bytes.substr(offset, size);
}

std::string_view GltfData::buffer(int index) {
  const std::string& uri = gltf_->buffers[index].uri;
  if (uri.empty()) {
    if (index == 0 && gltf_->binary_chunk) return *gltf_->binary_chunk;
    throw InputError(fmt::format("buffer {} has no uri, and the file does not hold it", index));
  }
  if (!buffers_.contains(index)) {
    std::string bytes = uri.starts_with("data:") ? bytes_of_data_uri(uri, index) : read_named(uri);
    // Many buffers can name one large file.
    builder_->take_room(static_cast<double>(bytes.size()));
    buffers_.emplace(index, std::move(bytes));
  }
  return buffers_.at(index);
}

std::string GltfData::read_named(const std::string& uri) const {
  const auto read = [&](const std::string& name) {
    const fs::path place = fs::path(name).lexically_normal();
    if (place.empty() || place.is_absolute() || *place.begin() == "..") {
      throw InputError(file_->name,
                       fmt::format("it names {}, which is outside its folder", quote(name)));
    }
    return read_named_file(name, *file_, *path_, *options_).bytes;
  };
  try {
    return read(unescaped(uri));
  } catch (const InputError& error) {
    // Not every writer escapes a name.
    try {
      return read(uri);
    } catch (const InputError&) {
      throw InputError(error);
    }
  }
}

}  // namespace navbench::detail
