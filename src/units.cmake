# Which sources are compiled together (cmake/unity.cmake). A source that is in no unit, such as one
# in a new folder of algorithms/, is compiled alone and fully optimised.
navbench_precompile_apart(navbench_objects)
navbench_unit(navbench_objects best_first "algorithms/(best_first|landmarks)/.*")
# These two have an option of their own, as theta.cpp has.
navbench_unit(navbench_objects jump_points "jps/(jps|jump_grid)")
navbench_unit(navbench_objects indexes "algorithms/(jps|jps_bb|subgoal_ch|hpa|replanning)/.*")
navbench_unit(navbench_objects free_space "algorithms/(any_angle|octree)/.*")
navbench_unit(navbench_objects worlds "navbench/(world|domain)/.*")
navbench_unit(navbench_objects engine "navbench/(planner|tasks|towers|validate)/.*"
              "navbench/(search|tasks|towers)" "core/(geometry|query)")
# The macros of <windows.h>, in machine.cpp, must reach no other source.
navbench_unit(navbench_objects values LIGHT "navbench/core/.*" "algorithms/[^/]*" EXCEPT machine)
if(NAVBENCH_CORE_ONLY)
  return()
endif()

navbench_precompile_apart(navbench <filesystem>)
navbench_unit(navbench baselines "algorithms/boost/.*" "algorithms/.*/boost_[^/]*" "bgl/.*"
              "towers/benchmark/.*" EXCEPT report)
navbench_unit(navbench experiments LIGHT "navbench/(experiment|explore|formats|render|support)/.*"
              "navbench/load" "core/libraries" "plugin/(declaration|entry_folder|entry_library|plugin)"
              EXCEPT atlas narrowing searches step_list)
# It has nothing that runs during a game's tick. context.cpp is compiled again after every commit.
navbench_unit(navbench reports LIGHT "navbench/(advise|report|results|suite|towers)/.*"
              "sim/(entrance|.*_(columns|figures|page|tables)|game_runs|outcome|overrides|report|saved_.*|scen.*)"
              EXCEPT context game pass)
navbench_unit(navbench other_searches "navbench/(advise|algorithms|explore|level|process|sim)/.*")
