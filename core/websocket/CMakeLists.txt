# A page has the browser's own sockets.
if(NOT EMSCRIPTEN)
  kernelpad_layer(websocket USES protocol LINKS deps::beast Threads::Threads)
endif()
