// The advice as one HTML page, with no script and nothing to fetch.
#pragma once

#include "navbench/advise/advice.hpp"
#include "navbench/report/document.hpp"

namespace navbench::detail::advice {

/// `table` has a row for each candidate.
std::string advice_page(const Advice& advice, const Table& table);

}  // namespace navbench::detail::advice
