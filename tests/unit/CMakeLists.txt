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
  kernelpad_compile_options(${layer}_test TEST)
  add_test(NAME unit.${layer} COMMAND ${layer}_test --gtest_brief=1)
endforeach()

# These tests switch between the instruction sets that the layer is built for.
target_link_libraries(simd_test PRIVATE deps::hwy)
target_compile_definitions(simd_test PRIVATE $<TARGET_PROPERTY:kp_simd,COMPILE_DEFINITIONS>)

# These tests run whole scripts against a fake agent.
target_link_libraries(remote_test PRIVATE kp_session)

# These tests ask their questions in JSON, as the JavaScript API does.
target_link_libraries(session_test PRIVATE deps::json)

# These tests compare headers as JSON.
target_link_libraries(protocol_test PRIVATE deps::json)
