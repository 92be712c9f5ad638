// An Emscripten library: it hands the functions that the C++ here imports to engine/engine.ts.
addToLibrary({
  kp_host_write: (stream, text, size) => Module.imports.write(stream, text, size),
  kp_host_report: (json, size) => Module.imports.report(json, size),
  kp_host_notify: (json, size) => Module.imports.notify(json, size),
  kp_host_release_output: () => Module.imports.releaseOutput(),
  kp_host_answer: (json, jsonSize, bytes, size) =>
    Module.imports.answer(json, jsonSize, bytes, size),
  kp_host_agent_send: (message, size) => Module.imports.agentSend(message, size),
  kp_host_agent_receive: () => Module.imports.agentReceive(),
  kp_host_read_file: (path, size, mostBytes) => Module.imports.readFile(path, size, mostBytes),
  kp_host_read_input: (mostBytes) => Module.imports.readInput(mostBytes),
  kp_host_obey: (json, size) => Module.imports.obey(json, size),
  kp_host_write_file: (path, pathSize, text, textSize) =>
    Module.imports.writeFile(path, pathSize, text, textSize),
});
