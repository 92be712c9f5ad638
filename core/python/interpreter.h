#pragma once

#include <functional>
#include <memory>

#include "python/containers.h"
#include "support/console.h"
#include "support/embedded_file.h"

namespace kp::py {

class Evaluator;
class Importer;
class Program;

/// One run of a script. Only one exists at a time, and no `Value` may outlive it: keep values that
/// last for the run in `state<T>()`, never in a static variable.
class Interpreter {
 public:
  struct Options {
    /// `sys.argv`.
    std::vector<std::string> argv;
    /// The text of a file, or nothing if there is none. May be unset.
    std::function<std::optional<std::string>(const std::string& path)> read_file;
  };

  /// The builtins and the standard modules are there from the start.
  Interpreter(Console& console, Options options);
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  static Interpreter& current() { return *current_; }

  /// `define` runs on the first import. If a library has a file for the same module, that runs
  /// afterwards in the same namespace.
  void add_native_module(std::string_view name, void (*define)(Namespace& module));
  /// Paths such as "torch/__init__.py" and "torch/nn/functional.py" give the modules' names.
  void add_library(std::span<const EmbeddedFile> files);

  /// Runs a script as `__main__` and gives its exit status. Modules beside `path` can be imported.
  int run_main(std::string path, std::string text);
  /// Runs `action` as a whole program: what it throws is reported to the console, and the result is
  /// 0, 1 or the status given to `sys.exit`.
  int run_reporting_errors(FunctionRef<void()> action);
  /// Runs a user's file as the module of that name, and gives the module.
  Value run_module(std::string_view name, std::string path, std::string text);
  /// The builtins `exec` and `eval`. `locals` may be `globals`.
  void exec(std::string text, Dict& globals, Dict& locals);
  Value eval(std::string text, Dict& globals, Dict& locals);

  Console& console() const { return console_; }
  const Options& options() const { return options_; }
  Dict& builtins() const { return *builtins_; }
  /// `sys.modules`.
  Dict& modules() const { return *modules_; }

  /// The running Python frames, innermost first.
  std::vector<CallSite> call_path() const;
  /// Reports a warning at the current call path.
  void warn(std::string kind, std::string message, std::string help = {});
  /// Those of the frame `depth` steps out from the innermost. Null if there is no such frame.
  Ref<Dict> frame_globals(size_t depth = 0) const;
  Ref<Dict> frame_locals(size_t depth = 0) const;
  /// `sys.exception()`: the exception being handled, or None.
  Value handled_exception() const;
  int recursion_limit() const;
  void set_recursion_limit(int limit);
  /// Frees unreachable cycles now, and gives the number of objects in them.
  size_t collect_garbage();

  /// This run's one `T`, default-constructed on first use.
  template <typename T>
  T& state() {
    static const size_t index = next_state_index();
    if (index >= states_.size() || !states_[index]) {
      add_state(index, {new T(), [](void* state) { delete static_cast<T*>(state); }});
    }
    return *static_cast<T*>(states_[index].get());
  }

  // For the rest of this layer.
  Evaluator& evaluator() const { return *evaluator_; }
  Importer& importer() const { return *importer_; }
  /// Parses a file and keeps it for the rest of the run.
  Program& load(std::unique_ptr<SourceFile> file, bool is_expression = false);

 private:
  using State = std::shared_ptr<void>;
  static size_t next_state_index();
  void add_state(size_t index, State state);

  static inline Interpreter* current_ = nullptr;

  Console& console_;
  Options options_;
  std::vector<std::unique_ptr<Program>> programs_;
  std::unique_ptr<Evaluator> evaluator_;
  std::unique_ptr<Importer> importer_;
  Ref<Dict> builtins_;
  Ref<Dict> modules_;
  std::vector<State> states_;
};

}  // namespace kp::py
