// What `nb.plot` shares with `navbench render`: the palette, and the part of a map that is shown.
#pragma once

#include <pybind11/pybind11.h>

namespace navbench::python {

void bind_pictures(pybind11::module_& module);

}  // namespace navbench::python
