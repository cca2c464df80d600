// Reads a NumPy array, whose format is described at
// https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
#include "navbench/formats/numbers/meanings.hpp"
#include "navbench/formats/numbers/number_grid.hpp"
#include "navbench/support/byte_reader.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view npy_mark = "\x93NUMPY";

struct ArrayHeader {
  /// 'b', 'i', 'u' or 'f'.
  char kind = 0;
  std::size_t bytes = 0;
  bool is_big_endian = false;
  bool is_by_columns = false;
  int dimensions = 0;
  Extent size{};
};

/// What follows a key of the header, which is a Python dict.
std::string_view after_key(const ByteReader& reader, std::string_view header,
                           std::string_view key) {
  const auto colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos)
    reader.fail(fmt::format("the array's header has no '{}'", key));
  return trimmed(header.substr(colon + 1));
}

void read_type(const ByteReader& reader, std::string_view text, ArrayHeader& header) {
  constexpr std::array<std::string_view, 12> known{"b1", "i1", "i2", "i4", "i8", "u1",
                                                   "u2", "u4", "u8", "f2", "f4", "f8"};
  const bool is_plain = text.starts_with('\'') || text.starts_with('"');
  const std::string_view type = is_plain ? text.substr(1, text.find(text[0], 1) - 1) : "";
  if (type.size() != 3 || std::ranges::count(known, type.substr(1)) == 0) {
    reader.fail(fmt::format(
        "the array holds {}, and not bools, integers or floats of up to 64 bits: save it with one "
        "of those types",
        is_plain ? "the type " + quote(type) : "records"));
  }
  header.kind = type[1];
  header.bytes = type[2] - '0';
  header.is_big_endian = type[0] == '>';
}

void read_shape(const ByteReader& reader, std::string_view text, ArrayHeader& header) {
  const std::string_view shape = text.substr(0, text.find(')') + 1);
  if (!shape.starts_with('(')) reader.fail("the array's shape is not a tuple");
  std::vector<int> sides;
  for (std::string_view part : split(shape.substr(1, shape.size() - 2), ',')) {
    if (part = trimmed(part); part.empty()) continue;
    // Python 2 wrote 5L.
    const auto side = parse_number<std::uint64_t>(part.substr(0, part.find('L')));
    if (!side) reader.fail(fmt::format("the array's shape {} is not whole numbers", quote(shape)));
    sides.push_back(as_side(*side));
  }
  if (sides.size() != 2 && sides.size() != 3) {
    reader.fail(fmt::format("the array's shape is {}, and a map is [y, x], or [z, y, x] for voxels",
                            quote(shape)));
  }
  std::ranges::reverse(sides);
  header.dimensions = static_cast<int>(sides.size());
  header.size = {sides[0], sides[1], sides.size() == 3 ? sides[2] : 1};
}

ArrayHeader read_array_header(ByteReader& reader) {
  reader.bytes(npy_mark.size());
  const int version = reader.uint8();
  reader.uint8();
  if (version < 1 || version > 3)
    reader.fail(fmt::format("this is version {} of .npy, and navbench reads 1 to 3", version));
  std::uint32_t length = version == 1 ? reader.uint8() : reader.uint32();
  if (version == 1) length += reader.uint8() << 8;
  const std::string_view text = reader.bytes(length);
  ArrayHeader header;
  read_type(reader, after_key(reader, text, "descr"), header);
  read_shape(reader, after_key(reader, text, "shape"), header);
  header.is_by_columns = after_key(reader, text, "fortran_order").starts_with("True");
  return header;
}

double half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15) != 0 ? -size : size;
}

double element_at(const char* bytes, const ArrayHeader& header) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < header.bytes; ++i)
    bits = bits << 8 |
           static_cast<std::uint8_t>(bytes[header.is_big_endian ? i : header.bytes - 1 - i]);
  if (header.kind == 'b') return bits != 0 ? 1 : 0;
  if (header.kind == 'u') return static_cast<double>(bits);
  if (const auto spare = 64 - 8 * header.bytes; header.kind == 'i')
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (header.bytes == 2) return half_float(bits);
  return header.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
}

/// From letters in which x runs slowest. A band of columns at a time stays in the cache.
std::string by_rows(std::string_view letters, Extent size) {
  constexpr std::size_t band = 64;
  const std::size_t width = size.width;
  const std::size_t height = size.height;
  const std::size_t depth = size.depth;
  std::string rows(letters.size(), '\0');
  for (std::size_t left = 0; left < width; left += band) {
    for (std::size_t yz = 0; yz < height * depth; ++yz) {
      char* row = &rows[(yz % depth * height + yz / depth) * width];
      for (std::size_t x = left; x < std::min(left + band, width); ++x)
        row[x] = letters[x * height * depth + yz];
    }
  }
  return rows;
}

/// Voxels have no letters, so each name comes to stand for free or blocked ones.
World as_voxels(std::string_view letters, Extent size, Legend legend, const Terrain& given) {
  const Terrain terrain = given.bound_to(legend);
  for (auto& [name, letter] : legend) {
    if (name != "." && terrain.factor(letter) != 1) {
      throw InputError(fmt::format(
          "a voxel is free or blocked, so {} cannot have a factor: use cost_array in Python",
          name));
    }
    letter = terrain.is_free(letter) ? Terrain::open_letter : Terrain::wall_letter;
  }
  VoxelsBuilder builder(size);
  const auto is_free = [&terrain](char letter) { return terrain.is_free(letter); };
  for (int z = 0; z < size.depth; ++z) {
    for (int y = 0; y < size.height; ++y, letters.remove_prefix(size.width)) {
      const std::string_view row = letters.substr(0, size.width);
      for (auto first = row.begin(); first != row.end();) {
        first = std::find_if_not(first, row.end(), is_free);
        const auto end = std::find_if(first, row.end(), is_free);
        builder.fill({{as_side(first - row.begin()), y, z}, {as_side(end - row.begin()) - 1, y, z}},
                     /*blocked=*/true);
        first = end;
      }
    }
  }
  return World(std::move(builder).build()).with_legend(std::move(legend));
}

World read_array(const InputFile& file, const LoadOptions& options) {
  ByteReader reader(file.name, file.bytes);
  const ArrayHeader header = read_array_header(reader);
  const Extent size = header.size;
  check_map_size(size, header.dimensions, options.limits);
  const char* element = reader.bytes(size.cells() * header.bytes).data();
  const int narrow_bits = header.bytes == 2 ? 11 : 24;
  NumberMeanings meanings(file, options, header.kind == 'b',
                          header.kind == 'f' && header.bytes < 8 ? narrow_bits : 0);
  std::string letters(size.cells(), '\0');
  for (char& letter : letters) {
    letter = meanings.letter_of(element_at(element, header));
    element += header.bytes;
  }
  Legend legend = meanings.legend();
  if (!reader.at_padding()) meanings.warn("ignoring what follows the first array");
  if (header.is_by_columns) letters = by_rows(letters, size);
  if (header.dimensions == 3) return as_voxels(letters, size, std::move(legend), options.terrain);
  return World(Grid(size.width, size.height, letters)).with_legend(std::move(legend));
}

}  // namespace

bool is_npy(const InputFile& file) { return file.bytes.starts_with(npy_mark); }

World read_npy(const InputFile& file, const LoadOptions& options) {
  try {
    return read_array(file, options);
  } catch (const InputError& error) {
    throw InputError(file.name, error.cause());
  }
}

}  // namespace navbench::detail
