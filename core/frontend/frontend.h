#pragma once

#include <functional>
#include <span>
#include <vector>

#include "frontend/jit_function.h"
#include "ir/ir.h"
#include "python/interpreter.h"

/// Turns a `@triton.jit` function into IR, and provides `triton.language`.
namespace kp::frontend {

struct Probes;

/// What a kernel is specialised for in one argument. The kernel's run-time parameters are those of
/// all its arguments, in order and depth first.
struct Argument {
  enum class Kind : uint8_t {
    /// No parameter. Any Python value; a `tl.constexpr` around it is taken off.
    Constant,
    /// No parameter: an integer that was not declared constant, but equals 1.
    One,
    /// One parameter of type `element`. A pointer to int1 becomes a pointer to int8.
    Scalar,
    /// The parameters of `members`.
    Tuple,
    /// The base pointer (`element`), an int32 size for each axis, an int64 stride for each axis.
    Descriptor,
  };

  Kind kind = Kind::Constant;
  /// The constant; or the class of a named tuple, and empty for a plain one.
  py::Value value;
  ir::ElementType element;
  bool is_multiple_of_16 = false;
  std::vector<Argument> members;
  /// Of a descriptor. `compile` checks them.
  std::vector<int64_t> block_shape;
  bool pads_with_nan = false;
};

struct CompileOptions {
  /// Compiles assertions, and checks integer arithmetic for overflow.
  bool debug = false;
  int num_warps = 4;
  int num_stages = 3;
  int num_ctas = 1;
  int maxnreg = 0;
  bool enable_fp_fusion = true;
  /// Is shown each local variable where it is assigned or read. May be empty.
  std::function<void(Span name, const py::Value& value)> on_variable;
  /// Set to compile for the debugger; see probes.h.
  Probes* probes = nullptr;
};

/// The global and closure variables that a compilation read.
class Dependencies {
 public:
  void record(py::Function& reader, py::Name name, const py::Value& value);
  /// Whether any is now bound to something else, so that the kernel must be compiled again.
  bool have_changed() const;
  void visit_references(py::Visitor& visit);

  struct Read {
    py::Ref<py::Function> reader;
    py::Name name;
    py::Value value;
  };
  const std::vector<Read>& reads() const { return reads_; }

 private:
  std::vector<Read> reads_;
};

struct Compiled {
  /// Neither verified nor optimised yet.
  ir::Kernel kernel;
  Dependencies dependencies;
};

/// Takes one argument for each parameter. A faulty kernel is a "CompilationError" or a
/// "CompileTimeAssertionFailure", whose path ends in the kernel.
Compiled compile(JitFunction& kernel, std::span<const Argument> arguments,
                 const CompileOptions& options);

/// Whether a kernel may use this one of Python's builtins.
bool is_kernel_builtin(std::string_view name);

/// `tl.float32`, `tl.pointer_type(tl.int8)` and so on, and back.
py::Value dtype_value(ir::ElementType element);
std::optional<ir::ElementType> element_type_of(const py::Value& dtype);
/// What a `tl.constexpr` holds; any other value as it is.
const py::Value& without_constexpr(const py::Value& value);

/// Registers `triton.language` and its submodules. For the `triton` module,
/// `triton.language.core` also has the decorator `constexpr_function`.
void install(py::Interpreter& interpreter);

}  // namespace kp::frontend
