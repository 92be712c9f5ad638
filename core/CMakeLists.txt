# Lowest layer first.
foreach(layer support protocol simd syntax source ir tensor vm checks picture profile python frontend runtime remote modules inspect debug
              analysis session websocket link cli native)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
    add_subdirectory(${layer})
  endif()
endforeach()
