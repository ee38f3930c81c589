#include "Bridge/Ranks/Cluster.h"

#include "Core/Base/Types.h"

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

/// Where each rank's values go among those of all.
struct Shares {
  explicit Shares(std::size_t mine)
      : length(static_cast<vtkIdType>(mine)), lengths(RankCount()), offsets(RankCount()) {
    vtkMultiProcessController::GetGlobalController()->AllGather(&length, lengths.data(), 1);
    std::exclusive_scan(lengths.begin(), lengths.end(), offsets.begin(), vtkIdType{0});
  }
  vtkIdType Total() const { return offsets.back() + lengths.back(); }

  vtkIdType length;
  std::vector<vtkIdType> lengths;
  std::vector<vtkIdType> offsets;
};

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

std::vector<double> GatherFromRanks(const std::vector<double>& mine) {
  if (RankCount() == 1) {
    return mine;
  }
  Shares shares(mine.size());
  std::vector<double> all(shares.Total());
  vtkMultiProcessController::GetGlobalController()->AllGatherV(
      mine.data(), all.data(), shares.length, shares.lengths.data(), shares.offsets.data());
  return all;
}

std::vector<char> GatherOnFirstRank(const std::vector<char>& mine) {
  if (RankCount() == 1) {
    return mine;
  }
  Shares shares(mine.size());
  std::vector<char> all(ThisRank() == 0 ? shares.Total() : 0);
  vtkMultiProcessController::GetGlobalController()->GatherV(
      mine.data(), all.data(), shares.length, shares.lengths.data(), shares.offsets.data(), 0);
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
