#include <navbench/search.hpp>

std::size_t count_algorithms() { return navbench::algorithm_names().size(); }
