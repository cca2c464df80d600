// The answers of `navbench towers`, in each format.
#pragma once

#include <string>

#include "navbench/report/format.hpp"
#include "navbench/towers/benchmark/record.hpp"

namespace navbench::detail {

std::string render(const TowerRecord& record, Format format);

}  // namespace navbench::detail
