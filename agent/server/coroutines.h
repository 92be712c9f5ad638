#pragma once

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

/// The server is coroutines on one thread, so nothing in it is locked.
namespace kp::agent {

namespace asio = boost::asio;

template <typename Result = void>
using Task = asio::awaitable<Result>;
using Executor = asio::any_io_executor;

/// Runs a task beside its caller. An exception, which a broken socket throws, ends that task alone.
inline void start(const Executor& executor, Task<> task) {
  asio::co_spawn(executor, std::move(task), asio::detached);
}

/// Lets a task sleep until another has changed what it waits for.
class Wakeup {
 public:
  explicit Wakeup(const Executor& executor) : timer_(executor) {}

  /// For one task at a time.
  Task<> wait(asio::steady_timer::duration at_most = asio::steady_timer::duration::max()) {
    timer_.expires_after(at_most);
    co_await timer_.async_wait(asio::as_tuple(asio::use_awaitable));
  }
  void notify() { timer_.cancel(); }

 private:
  asio::steady_timer timer_;
};

}  // namespace kp::agent
