#include "navbench/suite/results_file.hpp"

#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

InputFile read_results_text(const std::filesystem::path& path, const Limits& limits) {
  return as_text(read_input(path, {".json"}, limits, &Limits::results_bytes));
}

Results load_results(const std::filesystem::path& path, const Limits& limits) {
  const InputFile file = read_results_text(path, limits);
  return results_from_json(file.bytes, file.name);
}

}  // namespace navbench::detail
