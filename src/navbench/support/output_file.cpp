#include "navbench/support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <list>
#include <optional>
#include <random>
#include <system_error>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;
using Produce = std::function<void(const Append&)>;

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw InputError(path.string(), "cannot write: " + std::generic_category().message(error));
}

/// An open file. Errors name `shown`, which is the path as the user gave it.
class Descriptor {
 public:
  Descriptor(int number, const fs::path& shown) : number_(number), shown_(shown) {
    if (number < 0) fail(shown);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  int number() const { return number_; }

  void write_all(const Produce& produce) const {
    produce([this](std::string_view piece) {
      while (!piece.empty()) {
        const ssize_t written = write(number_, piece.data(), piece.size());
        if (written < 0 && errno != EINTR) fail(shown_);
        if (written > 0) piece.remove_prefix(static_cast<std::size_t>(written));
      }
    });
  }

 private:
  int number_;
  const fs::path& shown_;
};

/// A new file in the folder of `target`, which is removed unless it replaces the target.
class Replacement {
 public:
  Replacement(const fs::path& target, const fs::path& shown)
      : target_(target),
        shown_(shown),
        path_(target.parent_path() /
              fmt::format(".navbench-{}-{:x}", getpid(), std::random_device{}())),
        file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), shown) {}
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement() { unlink(path_.c_str()); }

  void fill(const Produce& produce) const {
    // Some file systems have no permissions to keep, and that is no reason to fail.
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_.number(), old.st_mode);
    file_.write_all(produce);
    // A full disk may show only when the data is flushed.
    if (fsync(file_.number()) != 0 && errno != EINVAL) fail(shown_);
  }

  void commit() const {
    if (rename(path_.c_str(), target_.c_str()) != 0) fail(shown_);
  }

 private:
  fs::path target_;
  const fs::path& shown_;
  fs::path path_;
  Descriptor file_;
};

/// The descriptor that a name such as /dev/stdout stands for. The shell may have opened it on a
/// file to append to, so it must be neither replaced nor opened afresh.
std::optional<int> named_descriptor(const fs::path& path) {
  if (path == "/dev/stdout" || path == "-") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return std::nullopt;
  return parse_number<int>(path.filename().string());
}

/// Where the bytes for a path go.
struct Target {
  /// The end of any chain of symbolic links. It need not exist.
  fs::path path;
  std::optional<int> descriptor{};
  /// A device or a FIFO.
  bool is_stream = false;
};

Target find_target(const fs::path& path) {
  if (path.empty()) throw InputError("the output file's name is empty");
  std::error_code error;
  const fs::file_status found = status(path, error);
  if (!status_known(found)) fail(path, error.value());
  if (is_directory(found) || !path.has_filename()) fail(path, EISDIR);
  // A loop of links has failed above.
  fs::path end = path;
  while (!named_descriptor(end) && is_symlink(symlink_status(end, error))) {
    end = end.parent_path() / read_symlink(end, error);
    if (error) fail(path, error.value());
  }
  if (const auto descriptor = named_descriptor(end)) return {end, descriptor, true};
  if (exists(found) && access(path.c_str(), W_OK) != 0) fail(path);
  return {end, std::nullopt, is_other(found)};
}

struct Contents {
  const fs::path* path;
  Produce produce;
  Target target = find_target(*path);
};

void write_together(const std::vector<Contents>& outputs) {
  // Streams go first, since a FIFO may wait for ever for its reader, and Ctrl-C must get through.
  for (const auto& [path, produce, target] : outputs) {
    if (!target.is_stream) continue;
    const int number =
        target.descriptor ? dup(*target.descriptor) : open(path->c_str(), O_WRONLY | O_CLOEXEC);
    Descriptor(number, *path).write_all(produce);
  }
  const Uninterrupted writing;
  std::list<Replacement> written;
  for (const auto& [path, produce, target] : outputs) {
    if (!target.is_stream) written.emplace_back(target.path, *path).fill(produce);
  }
  for (const Replacement& file : written) file.commit();
}

}  // namespace

Uninterrupted::Uninterrupted() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &before_);
}

Uninterrupted::~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

void check_writable(const fs::path& path) {
  const Target target = find_target(path);
  if (target.is_stream) return;
  const Uninterrupted trying;
  const Replacement trial(target.path, path);
}

void write_file(const fs::path& path, std::string_view contents) {
  write_files({{path, contents}});
}

void write_pieces(const fs::path& path, const Produce& produce) {
  write_together({{&path, produce}});
}

void write_files(const std::vector<Output>& outputs) {
  std::vector<Contents> contents;
  contents.reserve(outputs.size());
  for (const Output& output : outputs) {
    contents.push_back(
        {&output.path, [&output](const Append& append) { append(output.contents); }});
  }
  write_together(contents);
}

bool is_stream(const fs::path& path) { return find_target(path).is_stream; }

}  // namespace navbench::detail
