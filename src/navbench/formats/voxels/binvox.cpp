#include "navbench/formats/voxels/binvox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "navbench/core/text.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {
namespace {

/// Where the pairs begin: after the line "data".
std::size_t header_size(const InputFile& file) {
  const std::string_view bytes = file.bytes;
  for (std::size_t begin = 0, end = 0; (end = bytes.find('\n', begin)) != std::string::npos;
       begin = end + 1) {
    const std::string_view line = bytes.substr(begin, end - begin);
    if (lowercase(trimmed(line.substr(0, line.find('#')))) == "data") return end + 1;
  }
  throw InputError(file.name, "the file is cut off or corrupt: its header has no line 'data'");
}

Extent read_size(TextReader& header, const Limits& limits) {
  std::optional<Extent> size;
  for (; !header.at_end(); header.next()) {
    if (header.keyword() != "dim") continue;
    if (size) header.fail("'dim' is given twice");
    const auto& fields = header.fields();
    if (fields.size() < 4 || (fields.size() > 4 && !fields[4].starts_with('#'))) {
      header.fail("expected 'dim' and three sizes, not " + quote(header.line()));
    }
    // The sizes come slowest axis first, like the voxels: x, z, y.
    size = {header.integer(1, "a size"), header.integer(3, "a size"), header.integer(2, "a size")};
    header.blame(header.line_number(), [&] { check_map_size(*size, 3, limits); });
  }
  if (!size) header.fail_file("the header has no line 'dim'");
  return *size;
}

int byte_at(std::string_view pairs, std::size_t index) {
  return static_cast<unsigned char>(pairs[index]);
}

void check_total(const InputFile& file, std::string_view pairs, Extent size) {
  std::uint64_t total = 0;
  for (std::size_t count = 1; count < pairs.size(); count += 2) total += byte_at(pairs, count);
  if (total == size.cells()) return;
  throw InputError(
      file.name, fmt::format("the file is cut off or corrupt: it holds {} voxels, and {} needs {}",
                             total, to_string(size, 3), size.cells()));
}

/// Blocks `count` voxels from the one that is number `first` in the file's order.
void fill_run(VoxelsBuilder& builder, std::uint64_t first, int count) {
  const Extent size = builder.view().extent();
  while (count > 0) {
    const std::uint64_t column = first / size.height;
    const Cell low{static_cast<int>(column / size.depth), static_cast<int>(first % size.height),
                   static_cast<int>(column % size.depth)};
    const int length = std::min(count, size.height - low.y);
    builder.fill({low, low + Cell{0, length - 1, 0}}, true);
    first += length;
    count -= length;
  }
}

}  // namespace

bool is_binvox(const InputFile& file) { return file.bytes.starts_with("#binvox"); }

Voxels read_binvox(const InputFile& file, const Limits& limits) {
  const std::size_t split = header_size(file);
  TextReader header({file.name, file.bytes.substr(0, split)}, {});
  const Extent size = read_size(header, limits);
  const std::string_view pairs = std::string_view(file.bytes).substr(split);
  check_total(file, pairs, size);

  VoxelsBuilder builder(size);
  std::uint64_t next = 0;
  for (std::size_t pair = 0; pair + 1 < pairs.size(); pair += 2) {
    const int count = byte_at(pairs, pair + 1);
    if (byte_at(pairs, pair) != 0) fill_run(builder, next, count);
    next += count;
  }
  return std::move(builder).build();
}

}  // namespace navbench::detail
