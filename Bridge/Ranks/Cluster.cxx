#include "Bridge/Ranks/Cluster.h"

#include <vtkMultiProcessController.h>
#include <vtkSMPTools.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string_view>
#include <thread>

#include <sched.h>

namespace hillshade {
namespace {

int AllowedCores() {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

} // namespace

int RankCount() {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  return controller ? controller->GetNumberOfProcesses() : 1;
}

int ThisRank() {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  return controller ? controller->GetLocalProcessId() : 0;
}

int ThreadCount() {
  // A sequential backend is VTK's default, so it is a choice only if the environment names it.
  if (std::getenv("VTK_SMP_BACKEND_IN_USE")) {
    return vtkSMPTools::GetEstimatedNumberOfThreads();
  }
  int threads = std::string_view(vtkSMPTools::GetBackend()) == "Sequential"
                    ? AllowedCores()
                    : vtkSMPTools::GetEstimatedNumberOfThreads();
  const char* limit = std::getenv("VTK_SMP_MAX_THREADS");
  if (const long chosen = limit ? std::strtol(limit, nullptr, 10) : 0; chosen > 0) {
    return static_cast<int>(std::min<long>(threads, chosen));
  }
  // All ranks may share this machine.
  threads = std::min(threads, static_cast<int>(std::thread::hardware_concurrency()) / RankCount());
  return std::max(1, threads);
}

Bytes GatherFromRanks(const Bytes& mine) {
  if (RankCount() == 1) {
    return mine;
  }
  auto* controller = vtkMultiProcessController::GetGlobalController();
  const auto length = static_cast<vtkIdType>(mine.size());
  std::vector<vtkIdType> lengths(RankCount());
  std::vector<vtkIdType> offsets(RankCount());
  controller->AllGather(&length, lengths.data(), 1);
  std::exclusive_scan(lengths.begin(), lengths.end(), offsets.begin(), vtkIdType{0});
  if (offsets.back() + lengths.back() > VTK_INT_MAX) {
    throw Error("MPI cannot gather more than 2 GB. Use fewer ranks or blocks.");
  }
  Bytes all(offsets.back() + lengths.back());
  if (!all.empty()) {
    controller->AllGatherV(reinterpret_cast<const char*>(mine.data()),
                           reinterpret_cast<char*>(all.data()), length, lengths.data(),
                           offsets.data());
  }
  return all;
}

bool OnAnyRank(bool mine) {
  return !GatherFromRanks(Bytes(mine ? 1 : 0)).empty();
}

std::string FirstText(const std::string& mine) {
  const char* end = mine.c_str() + (mine.empty() ? 0 : mine.size() + 1);
  const auto all = GatherRecords(std::vector<char>(mine.c_str(), end), GatherFromRanks);
  return all.empty() ? "" : all.data();
}

void OnAllRanks(const std::function<void()>& work) {
  std::string failure;
  try {
    work();
  } catch (const std::exception& error) {
    failure = error.what();
  }
  failure = FirstText(failure);
  if (!failure.empty()) {
    throw Error(failure);
  }
}

} // namespace hillshade
