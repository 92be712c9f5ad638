#pragma once

#include <type_traits>
#include <utility>

namespace kp {

template <typename Signature>
class FunctionRef;

/// A callable that is borrowed for the length of a call, as C++26's `std::function_ref`.
template <typename Result, typename... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <typename Callable>
    requires std::is_invocable_r_v<Result, const Callable&, Args...>
  FunctionRef(const Callable& callable)
      : callable_(&callable), invoke_([](const void* target, Args... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Args>(arguments)...);
        }) {}

  Result operator()(Args... arguments) const {
    return invoke_(callable_, std::forward<Args>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Args...);
};

}  // namespace kp
