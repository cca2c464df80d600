// Prints how many algorithms there are. It calls nothing of navbench's itself, so that the linker
// has no reason of its own to open either archive before it has seen part.cpp.
#include <cstddef>
#include <iostream>

std::size_t count_algorithms();

int main() { std::cout << count_algorithms() << '\n'; }
