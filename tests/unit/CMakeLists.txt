# Each folder here is one GoogleTest program, for the layer of the same name.
find_package(GTest REQUIRED)
add_custom_target(unit_tests)

file(GLOB layers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" LIST_DIRECTORIES true "*")
list(REMOVE_ITEM layers CMakeLists.txt)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  add_executable(${layer}_test EXCLUDE_FROM_ALL ${sources})
  add_dependencies(unit_tests ${layer}_test)
  target_link_libraries(${layer}_test PRIVATE kp_${layer} GTest::gtest_main)
  target_include_directories(${layer}_test PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_definitions(${layer}_test PRIVATE KERNELPAD_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  # Optimising test bodies costs more build time than it saves in running them.
  target_compile_options(${layer}_test PRIVATE -O0 -Wall -Wextra -Wno-missing-field-initializers
                                               -ffp-contract=off)
  add_test(NAME unit.${layer} COMMAND ${layer}_test --gtest_brief=1)
endforeach()
