# Finds the libraries that a build may lack. The installed package reads this file too. Debian's
# Recast has no CMake package, and the others' name their targets differently from one release to
# the next, so each is found by its files.

# Sets navbench_NAME_found. If it is true, navbench::NAME links the library. That target carries no
# include folder, so that only the sources that need NAVBENCH_NAME_INCLUDE_DIR depend on it.
function(navbench_find_library name)
  set(files_ASSIMP assimp/Importer.hpp assimp)
  set(files_OCTOMAP octomap/OcTree.h octomap octomath)
  set(files_PUGIXML pugixml.hpp pugixml)
  set(files_RECAST DetourNavMesh.h Recast Detour)
  set(files_TINYGLTF tiny_gltf.h tinygltf)
  set(files_MESHOPTIMIZER meshoptimizer.h meshoptimizer)
  set(files_YAML_CPP yaml-cpp/yaml.h yaml-cpp)
  set(navbench_${name}_found FALSE PARENT_SCOPE)
  list(POP_FRONT files_${name} header)
  find_path(NAVBENCH_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES recastnavigation)
  set(found ${NAVBENCH_${name}_INCLUDE_DIR})
  foreach(library IN LISTS files_${name})
    find_library(NAVBENCH_${library}_LIBRARY ${library})
    list(APPEND found ${NAVBENCH_${library}_LIBRARY})
  endforeach()
  if(found MATCHES "-NOTFOUND")
    return()
  endif()
  list(POP_FRONT found)
  if(NOT TARGET navbench::${name})
    add_library(navbench::${name} INTERFACE IMPORTED)
    set_target_properties(navbench::${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${found}")
  endif()
  set(navbench_${name}_found TRUE PARENT_SCOPE)
endfunction()
