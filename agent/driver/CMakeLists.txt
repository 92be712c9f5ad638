kernelpad_agent_layer(driver USES support LINKS ${CMAKE_DL_LIBS})
target_link_libraries(kp_agent_driver PUBLIC deps::cuda_headers)
