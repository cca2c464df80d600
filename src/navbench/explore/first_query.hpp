// The endpoints that the page opens with, if it is given none.
#pragma once

#include "navbench/domain/domain.hpp"

namespace navbench::detail::explore {

/// A long one that has a path, if a few random tries find any.
Query first_query(const Problem& problem);

}  // namespace navbench::detail::explore
