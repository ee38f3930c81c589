#pragma once

#include "Core/Base/Parallel.h"

#include <chrono>
#include <memory>
#include <thread>

namespace hillshade {

/// Does tasks in turn on a thread of its own. All else, including their destruction, happens on the
/// thread that owns the backlog.
class Backlog {
public:
  struct Task {
    /// Its progress function returns false once the backlog is being destroyed.
    std::function<void(const Execution&)> work;
    /// Hands over the result, unless the work threw.
    std::function<void()> finish;
  };

  explicit Backlog(int threadsPerTask);
  Backlog(const Backlog&) = delete;
  Backlog& operator=(const Backlog&) = delete;
  /// Abandons the task in hand, and waits for it.
  ~Backlog();

  void Post(Task task);
  /// Drops the tasks that have not started.
  void Withdraw();

  /// Until there is no more work.
  void Wait();
  void WaitUntil(std::chrono::steady_clock::time_point deadline);

  /// Finishes the tasks that are done, and then throws the first fault of any.
  void Finish();

  /// The result tells whether a task is done or none is left. It may outlive the backlog.
  std::function<bool()> WatchForNews() const;

private:
  struct Shared;
  void Work() const;

  int threads;
  std::shared_ptr<Shared> shared;
  std::thread worker;
};

} // namespace hillshade
