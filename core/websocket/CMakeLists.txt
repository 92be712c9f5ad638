# A page has the browser's own sockets.
if(NOT EMSCRIPTEN)
  kernelpad_layer(websocket USES protocol LINKS deps::boost Threads::Threads)
endif()
