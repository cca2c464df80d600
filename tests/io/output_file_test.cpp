#include "navbench/support/output_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "io/files.hpp"

namespace navbench::test {
namespace {

namespace fs = std::filesystem;
using detail::check_writable;
using detail::write_file;

TEST_F(Files, CheckingLeavesNothingBehind) {
  check_writable(folder / "new");
  EXPECT_TRUE(fs::is_empty(folder));
  EXPECT_TRUE(refuses([&] { check_writable(folder / "none" / "x"); }, "none/x: cannot write"));
  EXPECT_TRUE(refuses([&] { check_writable(folder); }, "directory"));
  fs::create_symlink("loop", folder / "loop");
  EXPECT_TRUE(refuses([&] { check_writable(folder / "loop"); }, "cannot write"));
}

TEST_F(Files, AFailedWriteLeavesEveryOldFile) {
  const auto first = save("first", "old");
  const auto second = save("second", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{4, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto outcome = refuses([&] { detail::write_files({{first, "new"}, {second, "too long"}}); },
                               "second: cannot write");
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(outcome);
  EXPECT_EQ(contents_of(first) + contents_of(second), "oldold");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(Files, CtrlCWaitsUntilAFileIsWhole) {
  const auto interrupted_write = [this] {
    std::signal(SIGINT, SIG_DFL);
    detail::write_pieces(folder / "a", [](const detail::Append& append) {
      append("one ");
      raise(SIGINT);
      append("two");
    });
  };
  EXPECT_EXIT(interrupted_write(), testing::KilledBySignal(SIGINT), "");
  EXPECT_EQ(contents_of(folder / "a"), "one two");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Files, LinksAndPermissionsSurviveAWrite) {
  fs::create_symlink("target", folder / "link");
  write_file(folder / "link", "first");
  fs::permissions(folder / "target", fs::perms::owner_all);
  write_file(folder / "link", "second");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(contents_of(folder / "target"), "second");
  EXPECT_EQ(fs::status(folder / "target").permissions(), fs::perms::owner_all);
}

TEST_F(Files, AFifoIsWrittenToAndNotReplaced) {
  const auto fifo = folder / "fifo";
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  check_writable(fifo);
  const int reader = open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
  write_file(fifo, "abc");
  std::string got(3, '\0');
  EXPECT_EQ(read(reader, got.data(), got.size()), 3);
  close(reader);
  EXPECT_EQ(got, "abc");
  EXPECT_TRUE(fs::is_fifo(fifo));
}

TEST_F(Files, ADescriptorOpenedToAppendIsAppendedTo) {
  const auto log = save("log", "old ");
  const int descriptor = open(log.c_str(), O_WRONLY | O_APPEND);
  write_file("/dev/fd/" + std::to_string(descriptor), "new");
  close(descriptor);
  EXPECT_EQ(contents_of(log), "old new");
}

}  // namespace
}  // namespace navbench::test
