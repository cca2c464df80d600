// Grids of numbers: tables as spreadsheets and numpy.savetxt write them, and NumPy's .npy arrays.
#pragma once

#include "navbench/support/input_file.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Whether decoded text is meant as a table of numbers, by its name or by its first rows.
bool is_number_table(const InputFile& text);
bool is_npy(const InputFile& file);

/// These throw InputError. An array of three dimensions gives voxels.
World read_number_table(const InputFile& text, const LoadOptions& options);
World read_npy(const InputFile& file, const LoadOptions& options);

}  // namespace navbench::detail
