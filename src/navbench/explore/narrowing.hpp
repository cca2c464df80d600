// Doubles go to the page as floats where that loses nothing that it shows. A trace has millions.
#pragma once

#include <cstddef>
#include <span>

namespace navbench::detail::explore {

/// Whether a float comes within `tolerance` of each of the doubles in these bytes.
bool fit_floats(std::span<const char> doubles, double tolerance);

/// Writes half as many bytes.
void write_as_floats(std::span<const char> doubles, char* out);

}  // namespace navbench::detail::explore
