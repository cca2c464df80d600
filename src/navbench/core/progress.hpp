// How long work tells of its progress.
#pragma once

#include <functional>

namespace navbench::detail {

/// Called now and then with the share that is done, from 0 to 1. It may throw, to stop the work.
using ProgressCallback = std::function<void(double)>;

inline void ignore_progress(double /*share*/) {}

}  // namespace navbench::detail
