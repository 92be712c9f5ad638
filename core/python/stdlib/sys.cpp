#include "python/interpreter.h"
#include "python/stdlib/modules.h"

namespace kp::py {

void define_sys(Namespace& module) {
  const Interpreter& interpreter = Interpreter::current();
  const std::vector<std::string>& argv = interpreter.options().argv;
  module.set("argv", make<List>(std::vector<Value>(argv.begin(), argv.end())));
  module.set("modules", &interpreter.modules());
  module.def("exception()", [] { return Interpreter::current().handled_exception(); });
  module.def("getrecursionlimit()", [] { return Interpreter::current().recursion_limit(); });
  module.def("setrecursionlimit(limit, /)", [](int64_t limit) {
    if (limit < 1 || limit > INT32_MAX)
      throw error("ValueError", "recursion limit must be from 1 to 2**31 - 1");
    Interpreter::current().set_recursion_limit(static_cast<int>(limit));
  });
  module.def("intern(string, /)", [](Str& text) { return Name(text).value(); });
}

}  // namespace kp::py
