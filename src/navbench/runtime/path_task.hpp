// The path under which earlier releases installed this header.
#pragma once

#include "navbench/tasks/path_task.hpp"
