// The path under which earlier releases installed this header.
#pragma once

#include "navbench/core/load_options.hpp"
