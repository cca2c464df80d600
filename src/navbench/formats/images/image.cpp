#include "navbench/formats/images/image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <limits>
#include <memory>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/text_reader.hpp"

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_PNG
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

Image blank_image(const InputFile& file, int width, int height, const Limits& limits) {
  try {
    check_map_size({width, height}, 2, limits);
  } catch (const InputError& error) {
    throw InputError(file.name, error.cause());
  }
  return {width, height};
}

Image read_png(const InputFile& file, const Limits& limits) {
  const auto refuse = [&](const char* reason) {
    throw InputError(file.name,
                     fmt::format("the image is cut off or corrupt ({})", printable(reason)));
  };
  // stb reads zeros past the end, and stops before the last checksum.
  if (file.bytes.rfind("IEND\xae\x42\x60\x82") == std::string::npos) refuse("it has no end");
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(file.bytes.size(), INT_MAX));
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, &channels) == 0) refuse("bad header");
  Image image = blank_image(file, width, height, limits);
  constexpr int rgba = 4;
  const auto take = [&]<class Channel>(Channel* decoded) {
    const std::unique_ptr<Channel, void (*)(void*)> pixels(decoded, stbi_image_free);
    if (!pixels) refuse(stbi_failure_reason() != nullptr ? stbi_failure_reason() : "bad data");
    constexpr int full = std::numeric_limits<Channel>::max();
    image.shades.resize(Extent{width, height}.cells());
    const Channel* pixel = pixels.get();
    for (float& shade : image.shades) {
      shade = pixel[3] <= full / 2
                  ? Image::transparent
                  : static_cast<float>(pixel[0] + pixel[1] + pixel[2]) / (3 * full);
      pixel += rgba;
    }
  };
  if (stbi_is_16_bit_from_memory(bytes, size) != 0) {
    take(stbi_load_16_from_memory(bytes, size, &width, &height, &channels, rgba));
  } else {
    take(stbi_load_from_memory(bytes, size, &width, &height, &channels, rgba));
  }
  return image;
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

Image read_pgm(const InputFile& file, const Limits& limits) {
  PgmText text(file);
  const int width = text.number("the width", INT_MAX);
  Image image = blank_image(file, width, text.number("the height", INT_MAX), limits);
  const int white = text.number("the value of white", max_shade);
  if (white == 0) text.fail("the value of white is 0");
  const std::uint64_t count = Extent{image.width, image.height}.cells();
  const auto add = [&](int value) {
    image.shades.push_back(std::min(static_cast<float>(value) / static_cast<float>(white), 1.0F));
  };
  if (file.bytes[1] == '2') {
    while (image.shades.size() < count) add(text.number("a pixel", white));
    if (!text.at_end() && !is_pgm(text.rest())) text.fail(too_many_pixels);
    return image;
  }
  ByteReader data(file.name, text.rest());
  const std::uint64_t size = white > 255 ? 2 * count : count;
  // One byte ends the header, unless it was written with Windows' line ends.
  data.bytes(text.rest().starts_with("\r\n") && text.rest().size() == size + 2 ? 2 : 1);
  for (ByteReader pixels = data.part(size); !pixels.at_end();) {
    const int high = white > 255 ? pixels.uint8() : 0;
    add(high << 8 | pixels.uint8());
  }
  // The format lets another image follow.
  std::string_view more = data.rest();
  more.remove_prefix(std::min(more.find_first_not_of("\r\n"), more.size()));
  if (!data.at_padding() && !is_pgm(more) && !more.starts_with("# ")) data.fail(too_many_pixels);
  return image;
}

}  // namespace

bool is_image(const InputFile& file) { return is_png(file.bytes) || is_pgm(file.bytes); }

Image read_image(const InputFile& file, const Limits& limits) {
  if (is_png(file.bytes)) return read_png(file, limits);
  if (file.bytes.starts_with("P5") && is_pgm(file.bytes)) return read_pgm(file, limits);
  const InputFile text = as_text(file);
  if (!is_pgm(text.bytes)) throw InputError(file.name, "this is not a PNG or PGM image");
  return read_pgm(text, limits);
}

}  // namespace navbench::detail
