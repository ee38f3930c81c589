#include "Bridge/Cluster.h"

#include "Core/Types.h"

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

int RankCount() {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  return controller ? controller->GetNumberOfProcesses() : 1;
}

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

std::vector<double> GatherFromRanks(const std::vector<double>& mine) {
  if (RankCount() == 1) {
    return mine;
  }
  auto* controller = vtkMultiProcessController::GetGlobalController();
  const auto length = static_cast<vtkIdType>(mine.size());
  std::vector<vtkIdType> lengths(RankCount());
  controller->AllGather(&length, lengths.data(), 1);
  std::vector<vtkIdType> offsets(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), offsets.begin(), vtkIdType{0});
  std::vector<double> all(offsets.back() + lengths.back());
  controller->AllGatherV(mine.data(), all.data(), length, lengths.data(), offsets.data());
  return all;
}

bool OnAnyRank(bool mine) {
  return !GatherFromRanks(std::vector<double>(mine ? 1 : 0)).empty();
}

std::string FirstText(const std::string& mine) {
  std::vector<double> characters(mine.begin(), mine.end());
  characters.resize(mine.empty() ? 0 : mine.size() + 1);
  characters = GatherFromRanks(characters);
  return {characters.begin(), std::find(characters.begin(), characters.end(), 0)};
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
