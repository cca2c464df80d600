// A layer's tiles in each of Tiled's encodings. They are unpacked a block at a time, so memory does
// not depend on what the data holds.
#include <archive.h>
#include <fmt/format.h>
#include <zlib.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cerrno>
#include <memory>

#include "navbench/core/text.hpp"
#include "navbench/formats/tiles/tile_map.hpp"

namespace navbench::detail {
namespace {

using TakeRow = std::function<void(int, std::span<const std::uint32_t>)>;

/// Small, as an infinite map has a stream for each 256 tiles. A multiple of 4.
using Block = std::array<char, 4096>;

/// Gathers tiles into rows, and holds them to the chunk's size.
class RowMaker {
 public:
  RowMaker(Extent size, const TakeRow& take) : size_(size), take_(take), row_(size.width) {}

  void add(std::uint32_t tile) {
    if (y_ == size_.height) fail("more");
    row_[x_++] = tile;
    if (x_ < row_.size()) return;
    take_(y_++, row_);
    x_ = 0;
  }

  void add_bytes(std::string_view bytes) {
    for (const char byte : bytes) {
      tile_ = tile_ >> 8 | std::uint32_t{static_cast<std::uint8_t>(byte)} << 24;
      if (++bytes_ % 4 == 0) add(tile_);
    }
  }

  void finish() const {
    if (y_ < size_.height) fail("fewer");
    if (bytes_ % 4 != 0) fail("more");
  }

 private:
  [[noreturn]] void fail(std::string_view how) const {
    throw InputError(
        fmt::format("it has {} tiles than its size of {} needs", how, to_string(size_, 2)));
  }

  Extent size_;
  const TakeRow& take_;
  std::vector<std::uint32_t> row_;
  std::size_t x_ = 0;
  int y_ = 0;
  std::uint32_t tile_ = 0;
  std::uint64_t bytes_ = 0;
};

void read_csv(std::string_view text, RowMaker& rows) {
  const char* const end = text.data() + text.size();
  const auto past_space = [end](const char* at) { return std::find_if_not(at, end, is_space); };
  for (const char* at = past_space(text.data()); at != end;) {
    std::uint32_t tile = 0;
    const auto [stop, error] = std::from_chars(at, end, tile);
    if (error != std::errc{} || (stop != end && *stop != ',' && !is_space(*stop))) {
      throw InputError(quote(trimmed({at, std::find(at + 1, end, ',')})) +
                       " is not a tile's number");
    }
    rows.add(tile);
    at = past_space(stop);
    if (at != end && *at == ',') at = past_space(at + 1);
  }
}

std::string from_base64(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, is_space);
  text.erase(text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 6 / 8, '\0');
  try {
    Decoder next(text.data());
    for (char& byte : bytes) {
      byte = *next;
      ++next;
    }
  } catch (const iterators::dataflow_exception&) {
    throw InputError("its data is not base64");
  }
  return bytes;
}

[[noreturn]] void fail_unpacking(std::string_view compression) {
  throw InputError(fmt::format("its data is not a whole and sound {} stream", compression));
}

void inflate_into(std::string_view packed, std::string_view compression, RowMaker& rows) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream.avail_in = static_cast<uInt>(packed.size());
  Block block;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) fail_unpacking(compression);
    rows.add_bytes({block.data(), block.size() - stream.avail_out});
  }
}

void unpack_zstd_into(std::string_view packed, RowMaker& rows) {
  const std::unique_ptr<archive, int (*)(archive*)> owned(archive_read_new(), archive_read_free);
  archive* reader = owned.get();
  if (reader == nullptr) throw std::bad_alloc();
  const auto check = [reader](bool is_sound) {
    if (is_sound) return;
    const char* cause = archive_error_string(reader);
    // zstd's own lack of memory comes only as words.
    if (archive_errno(reader) == ENOMEM || (cause && std::string_view(cause).ends_with("memory")))
      throw std::bad_alloc();
    fail_unpacking("zstd");
  };
  // With a warning, it would start another program to do the work.
  const int support = archive_read_support_filter_zstd(reader);
  if (support == ARCHIVE_WARN)
    throw InputError("this build's libarchive lacks zstd: save the map with zlib or as CSV");
  archive_entry* entry = nullptr;
  check(support == ARCHIVE_OK && archive_read_support_format_raw(reader) == ARCHIVE_OK &&
        archive_read_open_memory(reader, packed.data(), packed.size()) == ARCHIVE_OK &&
        archive_filter_code(reader, 0) == ARCHIVE_FILTER_ZSTD &&
        archive_read_next_header(reader, &entry) == ARCHIVE_OK);
  Block block;
  while (const auto count = archive_read_data(reader, block.data(), block.size())) {
    check(count > 0);
    rows.add_bytes({block.data(), static_cast<std::size_t>(count)});
  }
}

void unpack_into(std::string_view bytes, const std::string& compression, RowMaker& rows) {
  if (compression.empty()) return rows.add_bytes(bytes);
  if (compression == "zlib" || compression == "gzip") return inflate_into(bytes, compression, rows);
  if (compression == "zstd") return unpack_zstd_into(bytes, rows);
  throw InputError(
      fmt::format("its compression is {}, and not zlib, gzip or zstd", quote(compression)));
}

}  // namespace

void append_tile(std::string& data, std::uint32_t tile) {
  for (int shift = 0; shift < 32; shift += 8) data += static_cast<char>(tile >> shift);
}

void decode_rows(const TileChunk& chunk, const TakeRow& take) {
  RowMaker rows(chunk.size, take);
  if (chunk.encoding.empty()) {
    rows.add_bytes(chunk.data);
  } else if (chunk.encoding == "csv") {
    read_csv(chunk.data, rows);
  } else if (chunk.encoding == "base64") {
    unpack_into(from_base64(chunk.data), chunk.compression, rows);
  } else {
    throw InputError(
        fmt::format("its encoding is {}, and not csv or base64", quote(chunk.encoding)));
  }
  rows.finish();
}

}  // namespace navbench::detail
