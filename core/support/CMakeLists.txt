kernelpad_layer(support HOT LINKS Threads::Threads)
target_link_libraries(kp_support PUBLIC deps::fmt)
