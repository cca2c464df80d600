#include "navbench/support/unpack.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <locale.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <memory>
#include <new>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view gzip_mark = "\x1f\x8b";
constexpr std::size_t unpacked_block_size = 1 << 16;

bool is_gzip(const InputFile& file) { return file.bytes.starts_with(gzip_mark); }

bool is_tar(const InputFile& file) {
  constexpr std::size_t signature_at = 257;
  return file.bytes.size() > signature_at && file.bytes.compare(signature_at, 5, "ustar") == 0 &&
         file.bytes.find('\0') < signature_at;
}

bool is_zip(const InputFile& file) {
  return file.bytes.starts_with("PK\3\4") || file.bytes.starts_with("PK\5\6");
}

/// libarchive drops a member's name if the thread's locale cannot spell it.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(previous_);
    if (utf8_ != locale_t{}) freelocale(utf8_);
  }

 private:
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{});
  locale_t previous_ = uselocale(utf8_);
};

[[noreturn]] void refuse_damage(const InputFile& file, const char* reason) {
  throw InputError(file.name, fmt::format("cannot unpack: it may be cut off or corrupt ({})",
                                          printable(trimmed(reason ? reason : "bad data"))));
}

/// Hands `take` each block of each member. zlib checks their checksums, which libarchive skips.
template <class Take>
void read_gzip(const InputFile& file, Take take) {
  constexpr int gzip_only = 16;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_only + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
  std::string block(unpacked_block_size, '\0');
  for (std::string_view rest = file.bytes;;) {
    const auto offered = static_cast<uInt>(std::min<std::size_t>(rest.size(), UINT_MAX));
    stream.next_in = reinterpret_cast<const Bytef*>(rest.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = unpacked_block_size;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) refuse_damage(file, "it ends too soon");
    if (status != Z_OK && status != Z_STREAM_END) refuse_damage(file, stream.msg);
    rest.remove_prefix(offered - stream.avail_in);
    take(std::string_view(block.data(), unpacked_block_size - stream.avail_out));
    if (status != Z_STREAM_END) continue;
    // Tape and block devices pad a file with zeros.
    if (rest.find_first_not_of('\0') == std::string_view::npos) return;
    if (!rest.starts_with(gzip_mark)) refuse_damage(file, "other data follows its end");
    inflateReset(&stream);
  }
}

/// One pass through a zip or tar archive.
class Archive {
 public:
  explicit Archive(const InputFile& file) : file_(file) {
    if (!reader_) throw std::bad_alloc();
    errno = 0;
    if (is_zip(file)) {
      archive_read_support_format_zip_seekable(reader_.get());
    } else {
      archive_read_support_format_tar(reader_.get());
    }
    if (archive_read_open_memory(reader_.get(), file.bytes.data(), file.bytes.size()) < 0) fail();
  }

  /// Moves to the next member that is a file. False at the end.
  bool next() {
    archive_entry* entry = nullptr;
    do {
      const int status = archive_read_next_header(reader_.get(), &entry);
      if (status == ARCHIVE_EOF) return false;
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    } while (archive_entry_filetype(entry) != AE_IFREG);
    const char* name = archive_entry_pathname(entry);
    name_ = name != nullptr ? name : "";
    declared_size_ = std::max<std::int64_t>(archive_entry_size(entry), 0);
    return true;
  }

  const std::string& name() const { return name_; }
  /// 0 if the archive does not say. Nothing holds it to this.
  std::uint64_t declared_size() const { return declared_size_; }

  /// Unpacks the member, and hands it to `take` a block at a time.
  template <class Take>
  void read(Take take) {
    std::string block(unpacked_block_size, '\0');
    while (const auto count = archive_read_data(reader_.get(), block.data(), block.size())) {
      if (count < 0) fail();
      take(std::string_view(block.data(), static_cast<std::size_t>(count)));
    }
  }

 private:
  [[noreturn]] void fail() const {
    // libarchive does not always pass on why a decompressor could not start.
    if (errno == ENOMEM || archive_errno(reader_.get()) == ENOMEM) throw std::bad_alloc();
    refuse_damage(file_, archive_error_string(reader_.get()));
  }

  const InputFile& file_;
  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  std::string name_;
  std::uint64_t declared_size_ = 0;
};

/// Unpacks twice. The first pass only counts, so that too large a member is refused in constant
/// memory. A gzip file has no `member`.
std::string extract(const InputFile& file, const std::string* member, const Limits& limits,
                    Limit limit) {
  const auto check_size = [&](std::uint64_t size) {
    if (size <= limits.*limit) return;
    throw InputError(file.name, "it unpacks to more than " + limit_and_remedy(limits, limit, size));
  };
  const auto each_block = [&](auto take) {
    if (member == nullptr) return read_gzip(file, take);
    for (Archive archive(file); archive.next();) {
      if (archive.name() != *member) continue;
      check_size(archive.declared_size());
      return archive.read(take);
    }
  };
  std::uint64_t size = 0;
  each_block([&](std::string_view block) { check_size(size += block.size()); });
  std::string bytes;
  bytes.reserve(size);
  each_block([&](std::string_view block) { bytes += block; });
  return bytes;
}

std::string choose_member(const InputFile& file, const std::vector<std::string_view>& extensions) {
  std::vector<std::string> members;
  for (Archive archive(file); archive.next();) {
    if (!is_litter(archive.name())) members.push_back(archive.name());
  }
  if (members.size() == 1) return members.front();

  std::erase_if(members, [&](const std::string& member) {
    const std::string name = lowercase(unpacked_name(base_name(member)));
    return std::ranges::count(extensions, extension_of(name)) +
               std::ranges::count(extensions, name) ==
           0;
  });
  if (members.empty()) {
    throw NoSuchMember(file.name,
                       fmt::format("the archive holds no {} file", fmt::join(extensions, " or ")));
  }
  if (members.size() == 1) return members.front();

  const auto is_namesake = [key = map_key(file.name)](const std::string& member) {
    return map_key(member) == key;
  };
  if (std::ranges::count_if(members, is_namesake) == 1) {
    return *std::ranges::find_if(members, is_namesake);
  }
  throw InputError(file.name,
                   fmt::format("the archive holds {} files that could be meant, such as {} and {}: "
                               "unpack it, and name one",
                               members.size(), quote(members[0]), quote(members[1])));
}

}  // namespace

bool is_packed(const InputFile& file) { return is_gzip(file) || is_zip(file) || is_tar(file); }

InputFile unpack(const InputFile& file, const std::vector<std::string_view>& extensions,
                 const Limits& limits, Limit limit) {
  if (is_gzip(file)) return {file.name, extract(file, nullptr, limits, limit)};
  const std::string member = choose_member(file, extensions);
  return {file.name + "/" + member, extract(file, &member, limits, limit)};
}

}  // namespace navbench::detail
