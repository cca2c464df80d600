// Emptying the processor's data caches, so that a search starts as it would in a game's frame.
#pragma once

namespace navbench::detail {

/// Reads a buffer of twice the largest cache, and at least 64 MB. The first call makes the buffer,
/// which stays, and which later child processes share.
void empty_caches();

}  // namespace navbench::detail
