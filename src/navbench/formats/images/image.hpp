// PNG, BMP and PGM images, as pixels.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Each sample runs from 0 to `full`.
struct Pixel {
  int red, green, blue, alpha, full;

  /// 0 for black, and 1 for white. A colour's is the mean of its channels.
  double shade() const { return static_cast<double>(red + green + blue) / (3 * full); }
  bool is_opaque() const { return alpha == full; }
  bool is_mostly_clear() const { return alpha <= full / 2; }
  /// As 0xRRGGBB.
  std::uint32_t colour() const {
    const auto byte = [this](int sample) -> std::uint32_t {
      return full == 255 ? sample : (sample * 255 + full / 2) / full;
    };
    return byte(red) << 16 | byte(green) << 8 | byte(blue);
  }
  /// The number that the file holds for it, if it is grey.
  std::optional<int> grey() const {
    return red == green && green == blue ? std::optional(red) : std::nullopt;
  }

  friend bool operator==(const Pixel&, const Pixel&) = default;
};

struct Image {
  static constexpr int rgba = 4;

  Extent extent;
  /// 1 or `rgba`.
  int channels = rgba;
  /// The value of white. Above 255, a sample has 16 bits.
  int full = 255;
  /// They stay as they were decoded, as a copy in one form would take several times the memory.
  std::shared_ptr<const void> samples{};

  /// Row by row from the top.
  Pixel operator[](std::uint64_t index) const {
    const auto sample = [&](int channel) -> int {
      const std::uint64_t at = index * channels + channel;
      return full > 255 ? static_cast<const std::uint16_t*>(samples.get())[at]
                        : static_cast<const std::uint8_t*>(samples.get())[at];
    };
    if (channels == 1) return {sample(0), sample(0), sample(0), full, full};
    return {sample(0), sample(1), sample(2), sample(3), full};
  }
};

bool is_image(const InputFile& file);

/// Throws InputError.
Image read_image(const InputFile& file, const Limits& limits);

}  // namespace navbench::detail
