#include "Core/Base/Backlog.h"

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>
#include <utility>

namespace hillshade {

struct Backlog::Shared {
  bool IsIdle() const { return waiting.empty() && running.empty(); }

  std::mutex guard;
  std::condition_variable changed;
  std::list<Task> waiting;
  std::list<Task> running;
  std::list<Task> done;
  std::atomic<bool> closing{false};
};

Backlog::Backlog(int threadsPerTask)
    : threads(threadsPerTask), shared(std::make_shared<Shared>()) {}

Backlog::~Backlog() {
  {
    const std::lock_guard lock(shared->guard);
    shared->closing = true;
  }
  shared->changed.notify_all();
  if (worker.joinable()) {
    worker.join();
  }
  shared->waiting.clear();
  shared->done.clear();
}

void Backlog::Work() const {
  const Execution execution = {threads, [this](double) { return !shared->closing; }};
  std::unique_lock lock(shared->guard);
  while (true) {
    shared->changed.wait(lock, [&] { return shared->closing || !shared->waiting.empty(); });
    if (shared->closing) {
      return;
    }
    shared->running.splice(shared->running.end(), shared->waiting, shared->waiting.begin());
    Task& task = shared->running.front();
    std::exception_ptr fault;
    lock.unlock();
    try {
      task.work(execution);
    } catch (...) {
      fault = std::current_exception();
    }
    lock.lock();
    if (fault) {
      // Wrapped, so that the owner's thread is still the one to destroy it.
      task.finish = [fault, unused = std::move(task.finish)] { std::rethrow_exception(fault); };
    }
    shared->done.splice(shared->done.end(), shared->running);
    shared->changed.notify_all();
  }
}

void Backlog::Post(Task task) {
  const std::lock_guard lock(shared->guard);
  shared->waiting.push_back(std::move(task));
  shared->changed.notify_all();
  if (!worker.joinable()) {
    worker = std::thread([this] { Work(); });
  }
}

void Backlog::Withdraw() {
  const std::lock_guard lock(shared->guard);
  shared->waiting.clear();
}

void Backlog::Wait() {
  std::unique_lock lock(shared->guard);
  shared->changed.wait(lock, [&] { return shared->IsIdle(); });
}

void Backlog::WaitUntil(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock(shared->guard);
  shared->changed.wait_until(lock, deadline, [&] { return shared->IsIdle(); });
}

void Backlog::Finish() {
  std::list<Task> done;
  {
    const std::lock_guard lock(shared->guard);
    done.swap(shared->done);
  }
  std::exception_ptr first;
  for (const Task& task : done) {
    try {
      task.finish();
    } catch (...) {
      first = first ? first : std::current_exception();
    }
  }
  if (first) {
    std::rethrow_exception(first);
  }
}

std::function<bool()> Backlog::WatchForNews() const {
  return [state = shared] {
    const std::lock_guard lock(state->guard);
    return !state->done.empty() || state->IsIdle();
  };
}

} // namespace hillshade
