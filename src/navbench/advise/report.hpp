// The advice as a table with its verdict, a page, JSON or CSV. docs/advice.md defines the figures.
#pragma once

#include "navbench/advise/advice.hpp"
#include "navbench/report/document.hpp"

namespace navbench::detail::advice {

/// Any common format, or `html`.
std::string render(const Advice& advice, Format format);

/// A line for each candidate that gave a wrong answer.
Lines describe_faults(const Advice& advice);

}  // namespace navbench::detail::advice
