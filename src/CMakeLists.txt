file(GLOB_RECURSE sources CONFIGURE_DEPENDS navbench/*.cpp)

# navbench::core: the searches, path tasks and towers, which need only fmt.
set(core_parts "(algorithms|core|domain|planner|search|tasks|validate|world)/.*"
               "(search|tasks|towers|towers/[^/]*)\\.cpp")
set(other_parts "algorithms/(boost|navmesh|own_astar|plugin)/.*" "algorithms/.*/boost_[^/]*"
                "algorithms/(no_)?extras\\.cpp" "core/libraries\\.cpp")
list(JOIN core_parts "|" core_parts)
list(JOIN other_parts "|" other_parts)
set(core_sources ${sources})
list(TRANSFORM core_sources REPLACE ".*/src/navbench/" "")
list(FILTER core_sources INCLUDE REGEX "^(${core_parts})$")
list(FILTER core_sources EXCLUDE REGEX "^(${other_parts})$")
list(TRANSFORM core_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/navbench/)
set(no_extras ${CMAKE_CURRENT_SOURCE_DIR}/navbench/algorithms/no_extras.cpp)
list(REMOVE_ITEM sources ${core_sources} ${no_extras})

function(navbench_common target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PUBLIC ${navbench_fmt} PRIVATE Threads::Threads)
endfunction()

# Both archives hold these objects.
add_library(navbench_objects OBJECT ${core_sources})
navbench_common(navbench_objects)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Packing an entry's fields into a vector costs more than storing them, and stalls the next load.
  set_source_files_properties(navbench/algorithms/jps/jps.cpp navbench/algorithms/jps/jump_grid.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
  # The copy of the loop for newer processors must round as the other does, or counters would differ.
  set_source_files_properties(navbench/algorithms/theta/theta.cpp
                              PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
  # Its wide vectors never leave the file, so a note on how other versions pass them is only noise.
  set_source_files_properties(navbench/algorithms/jps_bb/flood.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)
endif()

add_library(navbench_core STATIC ${no_extras} $<TARGET_OBJECTS:navbench_objects>)
add_library(navbench::core ALIAS navbench_core)
set_target_properties(navbench_core PROPERTIES EXPORT_NAME core)
navbench_common(navbench_core)

if(NAVBENCH_CORE_ONLY)
  include(units.cmake)
  include(${PROJECT_SOURCE_DIR}/cmake/install_library.cmake)
  return()
endif()

# navbench::navbench: everything.
file(GLOB recast_sources navbench/algorithms/navmesh/recast_*.cpp
                         navbench/algorithms/navmesh/detour_*.cpp)
if(NOT RECAST IN_LIST navbench_optional)
  list(REMOVE_ITEM sources ${recast_sources})
endif()
file(GLOB gltf_sources navbench/formats/meshes/gltf_*.cpp)
if(NOT TINYGLTF IN_LIST navbench_optional OR NOT MESHOPTIMIZER IN_LIST navbench_optional)
  list(REMOVE_ITEM sources ${gltf_sources})
endif()

add_library(navbench STATIC ${sources} $<TARGET_OBJECTS:navbench_objects>)
add_library(navbench::navbench ALIAS navbench)
navbench_common(navbench)
# Whoever has built the command can install.
add_dependencies(navbench navbench_core)
# A program that links both libraries gets every algorithm: the linker meets this archive before
# the core's, and takes its navbench_extras there and then.
set_target_properties(navbench PROPERTIES INTERFACE_LINK_LIBRARIES_DIRECT navbench
                                          INTERFACE_LINK_LIBRARIES_DIRECT_EXCLUDE navbench_core)
target_link_options(navbench INTERFACE LINKER:-u,$<$<PLATFORM_ID:Darwin>:_>navbench_extras)
include(${PROJECT_SOURCE_DIR}/cmake/build_facts.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/pages.cmake)
target_link_libraries(navbench PUBLIC Boost::headers
                               PRIVATE ${CMAKE_DL_LIBS} LibArchive::LibArchive ZLIB::ZLIB Iconv::Iconv
                                       $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(navbench PRIVATE ZLIB_CONST)
if(NAVBENCH_GNU_ICONV)
  target_link_libraries(navbench PRIVATE ${NAVBENCH_GNU_ICONV})
endif()

# Only these sources are told of an optional library, so no other is rebuilt when it comes or goes.
function(navbench_use name)
  set(has 0)
  if(name IN_LIST navbench_optional)
    set(has 1)
    target_link_libraries(navbench PRIVATE navbench::${name})
    if(NOT NAVBENCH_${name}_INCLUDE_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
      set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
                   -isystem${NAVBENCH_${name}_INCLUDE_DIR})
    endif()
  endif()
  set_property(SOURCE navbench/core/libraries.cpp ${ARGN} APPEND PROPERTY COMPILE_DEFINITIONS
               NAVBENCH_HAS_${name}=${has})
endfunction()
navbench_use(ASSIMP navbench/formats/meshes/assimp_scenes.cpp navbench/formats/meshes/mesh_writer.cpp)
navbench_use(TINYGLTF navbench/formats/meshes/gltf.cpp ${gltf_sources})
navbench_use(MESHOPTIMIZER navbench/formats/meshes/gltf.cpp ${gltf_sources})
navbench_use(OCTOMAP navbench/formats/voxels/octomap.cpp)
navbench_use(PUGIXML navbench/formats/tiles/tiled_xml.cpp)
navbench_use(RECAST navbench/algorithms/navmesh/navmesh.cpp ${recast_sources})
navbench_use(YAML_CPP navbench/formats/images/ros_map.cpp)

set_source_files_properties(navbench/render/drawing_png.cpp navbench/formats/images/image.cpp PROPERTIES
                            COMPILE_OPTIONS -idirafter${STB_INCLUDE_DIR})
# toml++ is used as headers only, even where the system has it as a shared library.
target_include_directories(navbench SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

include(units.cmake)

# A plug-in needs only the headers.
add_library(plugin INTERFACE)
add_library(navbench::plugin ALIAS plugin)
target_include_directories(plugin INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

include(${PROJECT_SOURCE_DIR}/cmake/install_library.cmake)
