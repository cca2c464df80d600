#include "navbench/formats/images/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <new>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/text_reader.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

namespace navbench::detail {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
constexpr int max_shade = 65535;
constexpr const char* too_many_pixels = "the image has more pixels than its width and height allow";

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

bool is_pgm(std::string_view bytes) {
  return (bytes.starts_with("P2") || bytes.starts_with("P5")) && bytes.size() > 2 &&
         white_space.find(bytes[2]) != std::string_view::npos;
}

/// Two letters are too few to tell it by, so the size of its second header must be small too.
bool is_bmp(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::size_t size_at = 14;
  return bytes.starts_with("BM") && bytes.size() >= size_at + 4 &&
         bytes.substr(size_at + 1, 3) == "\0\0\0"sv;
}

Extent checked_extent(const InputFile& file, int width, int height, const Limits& limits) {
  try {
    check_map_size({width, height}, 2, limits);
  } catch (const InputError& error) {
    throw InputError(file.name, error.cause());
  }
  return {width, height};
}

template <class Sample>
std::shared_ptr<const void> shared(std::vector<Sample> samples) {
  const auto owner = std::make_shared<const std::vector<Sample>>(std::move(samples));
  return {owner, owner->data()};
}

[[noreturn]] void refuse_image(const InputFile& file, const char* reason) {
  throw InputError(file.name,
                   fmt::format("the image is cut off or corrupt ({})", printable(reason)));
}

template <class Refuse>
Image read_with_stb(const InputFile& file, const Limits& limits, Refuse refuse) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(file.bytes.size(), INT_MAX));
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0) refuse("bad header");
  // A BMP's height is negative if its top row comes first.
  Image image{checked_extent(file, width, std::abs(height), limits)};
  if (stbi_is_16_bit_from_memory(bytes, size) != 0) image.full = max_shade;
  // Where an allocation fails, stb may give no reason, or an earlier one.
  errno = 0;
  void* samples = nullptr;
  if (image.full == max_shade) {
    samples = stbi_load_16_from_memory(bytes, size, &width, &height, &channels, Image::rgba);
  } else {
    samples = stbi_load_from_memory(bytes, size, &width, &height, &channels, Image::rgba);
  }
  if (samples == nullptr && errno == ENOMEM) throw std::bad_alloc();
  if (samples == nullptr)
    refuse(stbi_failure_reason() != nullptr ? stbi_failure_reason() : "bad data");
  image.samples = std::shared_ptr<void>(samples, stbi_image_free);
  return image;
}

Image read_png(const InputFile& file, const Limits& limits) {
  // stb reads zeros past the end, and stops before the last checksum.
  if (file.bytes.rfind("IEND\xae\x42\x60\x82") == std::string::npos)
    refuse_image(file, "it has no end");
  return read_with_stb(file, limits, [&](const char* reason) { refuse_image(file, reason); });
}

/// A BMP file's headers, and what they point to.
struct Bmp {
  enum Packing : std::uint8_t { rows, runs_of_8_bits, runs_of_4_bits, masks };

  Extent extent;
  bool is_top_first = false;
  int bits = 0;
  std::uint32_t packing = rows;
  /// Each colour begins with its blue, green and red.
  std::string_view palette{};
  std::size_t colour_bytes = 4;
  std::string_view data{};

  std::uint64_t row_bytes() const { return (std::uint64_t{1} * extent.width * bits + 31) / 32 * 4; }
};

Bmp parse_bmp(const InputFile& file, const Limits& limits) {
  constexpr std::uint32_t oldest_header = 12;
  ByteReader data(file.name, file.bytes);
  data.bytes(10);
  const std::uint32_t data_at = data.uint32();
  const std::uint32_t header_size = data.uint32();
  ByteReader header = data.part(header_size - 4);
  const auto uint16 = [&header] {
    const int low = header.uint8();
    return header.uint8() << 8 | low;
  };
  const bool is_oldest = header_size == oldest_header;
  const int width = is_oldest ? uint16() : header.int32();
  const int height = is_oldest ? uint16() : std::max(header.int32(), -INT_MAX);
  Bmp bmp{checked_extent(file, width, std::abs(height), limits), height < 0};
  uint16();
  bmp.bits = uint16();
  if (is_oldest) bmp.colour_bytes = 3;
  if (!is_oldest) bmp.packing = header.uint32();
  bmp.palette = data.bytes(data_at - (file.bytes.size() - data.rest().size()));
  bmp.data = data.rest();
  return bmp;
}

/// The `index`th number of `bits` bits, from the high end of the first byte.
std::uint8_t sample_in(std::string_view bytes, std::uint64_t index, int bits) {
  const auto byte = static_cast<std::uint8_t>(bytes[index * bits / 8]);
  return byte >> (8 - bits - index * bits % 8) & ((1 << bits) - 1);
}

/// Calls `put(x, row, number)` for each pixel that run-length encoding does not pass over.
template <class Put>
void unpack_runs(const Bmp& bmp, ByteReader data, Put put) {
  enum Escape : std::uint8_t { end_of_row, end_of_image, jump };
  std::int64_t x = 0;
  std::int64_t row = 0;
  for (;;) {
    if (const int count = data.uint8(); count > 0) {
      const std::string_view repeated = data.bytes(1);
      for (int i = 0; i < count; ++i)
        put(x++, row, sample_in(repeated, i % (8 / bmp.bits), bmp.bits));
      continue;
    }
    const int escape = data.uint8();
    if (escape == end_of_image) return;
    if (escape == end_of_row) {
      x = 0;
      ++row;
    } else if (escape == jump) {
      x += data.uint8();
      row += data.uint8();
    } else {
      const std::string_view listed =
          data.bytes((std::uint64_t{1} * escape * bmp.bits + 15) / 16 * 2);
      for (int i = 0; i < escape; ++i) put(x++, row, sample_in(listed, i, bmp.bits));
    }
  }
}

/// stb reads no run-length encoding, and makes up the colours that a palette lacks.
Image read_palette_bmp(const InputFile& file, const Bmp& bmp) {
  const int width = bmp.extent.width;
  const int height = bmp.extent.height;
  // What the runs pass over stays transparent.
  std::vector<std::array<char, Image::rgba>> pixels(bmp.extent.cells());
  const auto put = [&](std::int64_t x, std::int64_t row, std::uint8_t number) {
    if (row >= height) throw InputError(file.name, too_many_pixels);
    // Some writers pack the padding of a row with it.
    if (x >= width) return;
    if (number >= bmp.palette.size() / bmp.colour_bytes)
      refuse_image(file, "a colour is not in its palette");
    const std::string_view colour = bmp.palette.substr(number * bmp.colour_bytes);
    const std::int64_t y = bmp.is_top_first ? row : height - 1 - row;
    pixels[y * width + x] = {colour[2], colour[1], colour[0], '\xff'};
  };
  if (bmp.packing != Bmp::rows) unpack_runs(bmp, {file.name, bmp.data}, put);
  for (int row = 0; bmp.packing == Bmp::rows && row < height; ++row) {
    const std::string_view numbers = bmp.data.substr(row * bmp.row_bytes());
    for (int x = 0; x < width; ++x) put(x, row, sample_in(numbers, x, bmp.bits));
  }
  return {.extent = bmp.extent, .samples = shared(std::move(pixels))};
}

Image read_bmp(const InputFile& file, const Limits& limits) {
  const Bmp bmp = parse_bmp(file, limits);
  const bool has_runs = (bmp.packing == Bmp::runs_of_8_bits && bmp.bits == 8) ||
                        (bmp.packing == Bmp::runs_of_4_bits && bmp.bits == 4);
  const bool has_palette = bmp.bits == 1 || bmp.bits == 4 || bmp.bits == 8;
  const bool has_colours = bmp.bits == 16 || bmp.bits == 24 || bmp.bits == 32;
  const auto refuse_kind = [&](const std::string& detail) {
    throw InputError(file.name, fmt::format("this is not a kind of BMP image that navbench reads "
                                            "({}): save it as PNG",
                                            detail));
  };
  const bool has_rows = bmp.packing == Bmp::rows ? has_palette || has_colours
                                                 : bmp.packing == Bmp::masks && has_colours;
  if (!has_runs && !has_rows) {
    refuse_kind(fmt::format("{} bits a pixel, compression {}", bmp.bits, bmp.packing));
  }
  // stb reads zeros past the end.
  if (!has_runs && bmp.data.size() < bmp.row_bytes() * bmp.extent.height)
    refuse_image(file, "its data ends too soon");
  return has_palette ? read_palette_bmp(file, bmp) : read_with_stb(file, limits, refuse_kind);
}

/// The numbers of a PGM file's text. stb reads no plain PGM, and takes a cut-off one for whole.
class PgmText {
 public:
  explicit PgmText(const InputFile& file) : file_(file), rest_(file.bytes) {
    rest_.remove_prefix(2);
  }

  /// Moves past white space and comments.
  bool at_end() {
    for (skip_to(rest_.find_first_not_of(white_space)); rest_.starts_with('#');
         skip_to(rest_.find_first_not_of(white_space))) {
      skip_to(rest_.find_first_of("\r\n"));
    }
    return rest_.empty();
  }

  int number(const char* what, int most) {
    if (at_end()) fail(fmt::format("the image is cut off: {} is missing", what));
    const std::string_view word = rest_.substr(0, rest_.find_first_of(white_space));
    const auto value = parse_number<int>(word);
    if (!value || *value < 0 || *value > most) {
      fail(fmt::format("{} must be a whole number from 0 to {}, not {}", what, most, quote(word)));
    }
    rest_.remove_prefix(word.size());
    return *value;
  }

  std::string_view rest() const { return rest_; }

  [[noreturn]] void fail(const std::string& cause) const {
    const auto read = std::string_view(file_.bytes).substr(0, file_.bytes.size() - rest_.size());
    throw InputError(file_.name, 1 + std::ranges::count(read, '\n'), cause);
  }

 private:
  void skip_to(std::size_t place) { rest_.remove_prefix(std::min(place, rest_.size())); }

  const InputFile& file_;
  std::string_view rest_;
};

template <class Sample>
std::vector<Sample> pgm_samples(const InputFile& file, PgmText& text, std::uint64_t count,
                                int white) {
  std::vector<Sample> samples;
  samples.reserve(std::min<std::uint64_t>(count, text.rest().size()));
  if (file.bytes[1] == '2') {
    while (samples.size() < count) samples.push_back(text.number("a pixel", white));
    if (!text.at_end() && !is_pgm(text.rest())) text.fail(too_many_pixels);
    return samples;
  }
  ByteReader data(file.name, text.rest());
  const std::uint64_t size = count * sizeof(Sample);
  // One byte ends the header, unless it was written with Windows' line ends.
  data.bytes(text.rest().starts_with("\r\n") && text.rest().size() == size + 2 ? 2 : 1);
  for (ByteReader pixels = data.part(size); !pixels.at_end();) {
    const int high = sizeof(Sample) > 1 ? pixels.uint8() : 0;
    samples.push_back(std::min(high << 8 | pixels.uint8(), white));
  }
  // The format lets another image follow.
  std::string_view more = data.rest();
  more.remove_prefix(std::min(more.find_first_not_of("\r\n"), more.size()));
  if (!data.at_padding() && !is_pgm(more) && !more.starts_with("# ")) data.fail(too_many_pixels);
  return samples;
}

Image read_pgm(const InputFile& file, const Limits& limits) {
  PgmText text(file);
  const int width = text.number("the width", INT_MAX);
  const Extent extent = checked_extent(file, width, text.number("the height", INT_MAX), limits);
  const int white = text.number("the value of white", max_shade);
  if (white == 0) text.fail("the value of white is 0");
  return {extent, 1, white,
          white > 255 ? shared(pgm_samples<std::uint16_t>(file, text, extent.cells(), white))
                      : shared(pgm_samples<std::uint8_t>(file, text, extent.cells(), white))};
}

}  // namespace

bool is_image(const InputFile& file) {
  return is_png(file.bytes) || is_bmp(file.bytes) || is_pgm(file.bytes);
}

Image read_image(const InputFile& file, const Limits& limits) {
  if (is_png(file.bytes)) return read_png(file, limits);
  if (is_bmp(file.bytes)) return read_bmp(file, limits);
  if (file.bytes.starts_with("P5") && is_pgm(file.bytes)) return read_pgm(file, limits);
  const bool is_utf16 = file.bytes.starts_with("\xFF\xFE") || file.bytes.starts_with("\xFE\xFF");
  if (is_utf16 || file.bytes.find('\0') == std::string::npos) {
    if (const InputFile text = as_text(file); is_pgm(text.bytes)) return read_pgm(text, limits);
  }
  throw InputError(file.name, "this is not a PNG, BMP or PGM image: save it as one of those");
}

}  // namespace navbench::detail
