// What answers the explorer in a notebook.
#pragma once

#include <pybind11/pybind11.h>

namespace navbench::python {

void bind_explorer(pybind11::module_& module);

}  // namespace navbench::python
