#include "navbench/io/named_file.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/io/file_names.hpp"

namespace navbench::detail {

InputFile read_named_file(const std::string& name, const InputFile& naming,
                          const std::filesystem::path& path, const Limits& limits) {
  const auto refuse = [&](const char* why) {
    throw InputError(naming.name, fmt::format("it names {}, which {}", quote(name), why));
  };
  if (name.find("://") != std::string::npos) refuse("is not a local file");
  const std::string extension = extension_of(unpacked_name(name));
  if (naming.name != path.string()) {
    InputFile member = read_input(path, {extension}, limits);
    if (base_name(member.name) != base_name(name)) refuse("is not in the archive");
    return member;
  }
  // A device or a FIFO could be read for ever.
  const std::filesystem::path file = path.parent_path() / name;
  if (std::error_code error; !is_regular_file(file, error)) refuse("is not a file that exists");
  return read_input(file, {extension}, limits);
}

}  // namespace navbench::detail
