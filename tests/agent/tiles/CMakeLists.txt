# The arithmetic of layouts and progressions, which needs none of MLIR. The passes have lit tests.
find_package(GTest REQUIRED)
add_executable(tiles_test EXCLUDE_FROM_ALL layouts_test.cpp progression_test.cpp)
add_dependencies(agent_tests tiles_test)
target_include_directories(tiles_test SYSTEM PRIVATE "${mlir_INCLUDE_DIR}")
target_link_libraries(tiles_test PRIVATE kp_agent_tiles GTest::gtest_main)
kernelpad_compile_options(tiles_test TEST)
add_test(NAME agent.tiles COMMAND tiles_test --gtest_brief=1)
