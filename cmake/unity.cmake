# Most of the time to compile a source goes on reading headers and instantiating the templates that
# its neighbours instantiate too. So related sources are compiled together, as one unit. CMake's own
# UNITY_BUILD cannot give a unit options of its own.
option(NAVBENCH_UNITY "Compile related sources together, which makes a whole build much faster" ON)

# A large unit needs up to 3 GB, so Ninja compiles no more of them at once than the memory holds.
cmake_host_system_information(RESULT navbench_memory_mb QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR navbench_units_at_once "1 + ${navbench_memory_mb} / 4000")
set_property(GLOBAL APPEND PROPERTY JOB_POOLS navbench_units=${navbench_units_at_once})

# navbench_unit(TARGET NAME [LIGHT] PATTERN... [EXCEPT PATTERN...])
#
# Takes those sources of the target, in no unit yet, whose paths (without .cpp) end in one of the
# regular expressions. The unit gets all their definitions and options. A LIGHT unit holds no search
# and no baseline, and is optimised less.
function(navbench_unit target name)
  if(NOT NAVBENCH_UNITY)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 unit LIGHT "" EXCEPT)
  list(JOIN unit_UNPARSED_ARGUMENTS "|" wanted)
  list(JOIN unit_EXCEPT "|" unwanted)
  get_target_property(sources ${target} SOURCES)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cxx)
  set(text "")
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    get_source_file_property(is_taken ${source} HEADER_FILE_ONLY)
    if(is_taken OR NOT path MATCHES "(^|/)(${wanted})\\.cpp$" OR path MATCHES "/(${unwanted})\\.cpp$")
      continue()
    endif()
    string(APPEND text "#include \"${source}\"\n")
    set_property(SOURCE ${source} PROPERTY HEADER_FILE_ONLY ON)
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
      get_property(value SOURCE ${source} PROPERTY ${property})
      set_property(SOURCE ${unit} APPEND PROPERTY ${property} ${value})
    endforeach()
  endforeach()

  # These warnings would take one source's private names for another's, and a source for a header.
  set(options $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-shadow>
              $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  # By default g++ spends a sixth of its time collecting garbage, to stay within far less memory.
  list(APPEND options $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1400000>)
  if(unit_LIGHT AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT MSVC)
    # Not -O0 or -Og: the linker may take this unit's copy of a template that a search uses too.
    list(APPEND options -O1 $<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions-called-once>
                        $<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=15>)
  endif()
  set_property(SOURCE ${unit} APPEND PROPERTY COMPILE_OPTIONS ${options})
  file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
  target_sources(${target} PRIVATE ${unit})
  set_property(TARGET ${target} PROPERTY JOB_POOL_COMPILE navbench_units)
endfunction()
