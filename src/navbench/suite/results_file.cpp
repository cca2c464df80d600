#include "navbench/suite/results_file.hpp"

#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

Results load_results(const std::filesystem::path& path, const Limits& limits) {
  const InputFile file = as_text(read_input(path, {".json"}, limits, &Limits::results_bytes));
  return results_from_json(file.bytes, file.name);
}

}  // namespace navbench::detail
