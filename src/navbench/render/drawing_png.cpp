// Paints a Drawing into pixels, and has stb pack them as PNG.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <new>

#include "navbench/core/error.hpp"
#include "navbench/render/clipping.hpp"
#include "navbench/render/drawing.hpp"

namespace {

/// stb's own compressor writes past its buffer if it cannot grow it. Null without memory.
unsigned char* deflated(const unsigned char* bytes, int size, int* packed_size, int /*quality*/) {
  // Most pictures pack tightly, and room for the worst would be as large as the picture again.
  for (uLongf room : {compressBound(size / 8), compressBound(size)}) {
    auto* packed = static_cast<unsigned char*>(std::malloc(room));
    if (packed != nullptr && compress(packed, &room, bytes, size) == Z_OK) {
      *packed_size = static_cast<int>(room);
      return packed;
    }
    std::free(packed);
  }
  return nullptr;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflated
// Static, so that a program with its own copy of stb can still link with this library.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#include <stb_image_write.h>

namespace navbench::detail {
namespace {

constexpr int font_scale = 2;
constexpr Colour ink{34, 34, 34};
/// stb counts a picture's bytes in an int.
constexpr std::int64_t max_pixels = 300'000'000;

std::string ascii(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    const bool continues_utf8 = (static_cast<unsigned char>(letter) & 0xC0) == 0x80;
    if (!continues_utf8) plain += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  return plain;
}

double distance_to_segment(Spot spot, Spot a, Spot b) {
  const double dx = b.x - a.x;
  const double dy = b.y - a.y;
  const double along = ((spot.x - a.x) * dx + (spot.y - a.y) * dy) / (dx * dx + dy * dy + 1e-12);
  const double share = std::clamp(along, 0.0, 1.0);
  return std::hypot(a.x + share * dx - spot.x, a.y + share * dy - spot.y);
}

class Painter {
 public:
  Painter(int width, int height)
      : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, white) {}

  void operator()(const Tiles& tiles) {
    for (int i = 0; i < std::ssize(tiles.colours); ++i) {
      fill(tiles.left + i % tiles.columns * tiles.side, tiles.top + i / tiles.columns * tiles.side,
           tiles.side, tiles.side, tiles.colours[i]);
    }
  }

  void operator()(const Stroke& stroke) {
    const auto& spots = stroke.spots;
    if (spots.size() == 1) line(spots[0], spots[0], stroke);
    for (std::size_t i = 1; i < spots.size(); ++i) line(spots[i - 1], spots[i], stroke);
  }

  void operator()(const Fill& polygon) {
    for_each_span(polygon.spots, width_, height_, [&](int y, int begin, int end) {
      fill(begin, y, end - begin, 1, polygon.colour);
    });
  }

  /// The font gives each letter as upright rectangles, with four corners each.
  void operator()(const Label& label) {
    struct Corner {
      float x, y, z;
      std::uint32_t colour;
    };
    using Rectangle = std::array<Corner, 4>;
    constexpr std::size_t most_in_a_letter = 32;
    constexpr int top_gap = 4;
    std::string text = ascii(label.text);
    std::vector<Rectangle> rectangles(text.size() * most_in_a_letter);
    rectangles.resize(stb_easy_font_print(0, 0, text.data(), nullptr, rectangles.data(),
                                          static_cast<int>(rectangles.size() * sizeof(Rectangle))));
    const auto scaled = [](float length) { return static_cast<int>(length) * font_scale; };
    for (const Rectangle& corners : rectangles) {
      const Corner low = corners[0];
      const Corner high = corners[2];
      fill(label.left + scaled(low.x), label.top + top_gap + scaled(low.y), scaled(high.x - low.x),
           scaled(high.y - low.y), ink);
    }
  }

  std::string png() const {
    static_assert(sizeof(Colour) == 3);
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
      static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, width_, height_, 3, pixels_.data(), 0) == 0) {
      throw std::bad_alloc();
    }
    return bytes;
  }

 private:
  Colour& pixel(int x, int y) { return pixels_[static_cast<std::size_t>(y) * width_ + x]; }

  void fill(int left, int top, int width, int height, Colour colour) {
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
      for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) pixel(x, y) = colour;
    }
  }

  /// A pixel takes the colour in proportion to how far its centre lies inside the line's edge.
  void line(Spot a, Spot b, const Stroke& stroke) {
    const double reach = stroke.width / 2 + 0.5;
    const auto span = [reach](double p, double q, int size) {
      const auto inside = [size](double at) {
        return static_cast<int>(std::clamp<double>(at, 0, size));
      };
      return std::pair(inside(std::min(p, q) - reach), inside(std::max(p, q) + reach + 1));
    };
    const auto x_at = [a, b](double y, double otherwise) {
      if (a.y == b.y) return otherwise;
      return std::lerp(a.x, b.x, std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0));
    };
    const auto [top, bottom] = span(a.y, b.y, height_);
    for (int y = top; y < bottom; ++y) {
      const auto [left, right] = span(x_at(y - reach, a.x), x_at(y + 1 + reach, b.x), width_);
      for (int x = left; x < right; ++x) {
        const double cover = reach - distance_to_segment({x + 0.5, y + 0.5}, a, b);
        if (cover > 0) pixel(x, y) = mixed(pixel(x, y), stroke.colour, std::min(cover, 1.0));
      }
    }
  }

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace

Colour mixed(Colour from, Colour to, double share) {
  const auto part = [share](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(a + share * (b - a)));
  };
  return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue)};
}

int label_width(std::string_view text) {
  return font_scale * stb_easy_font_width(ascii(text).data());
}

std::string to_png(const Drawing& drawing) {
  if (std::int64_t{drawing.width} * drawing.height > max_pixels) {
    throw InputError(fmt::format("a PNG of {}x{} pixels is too large: lower --size", drawing.width,
                                 drawing.height));
  }
  Painter painter(drawing.width, drawing.height);
  for (const auto& shape : drawing.shapes) std::visit(painter, shape);
  return painter.png();
}

}  // namespace navbench::detail
