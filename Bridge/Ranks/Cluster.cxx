#include "Bridge/Ranks/Cluster.h"

#include <vtkMultiProcessController.h>

#include <numeric>

namespace hillshade {
namespace {

constexpr int Tag = 31545;

thread_local bool worksAlone = false;

// VTK splits a message of more than 2 GB into several that MPI can carry.
void Send(int to, const void* data, std::size_t bytes) {
  vtkMultiProcessController::GetGlobalController()->Send(static_cast<const char*>(data),
                                                         static_cast<vtkIdType>(bytes), to, Tag);
}

void Receive(int from, void* data, std::size_t bytes) {
  vtkMultiProcessController::GetGlobalController()->Receive(
      static_cast<char*>(data), static_cast<vtkIdType>(bytes), from, Tag);
}

void Reduce(std::uint32_t* values, Index count, Reduction how) {
  if (RankCount() > 1) {
    const std::vector<std::uint32_t> mine(values, values + count);
    vtkMultiProcessController::GetGlobalController()->AllReduce(
        mine.data(), values, count,
        how == Reduction::Sum ? vtkCommunicator::SUM_OP : vtkCommunicator::MAX_OP);
  }
}

} // namespace

Alone::Alone(bool applies) : before(worksAlone) {
  worksAlone = before || applies;
}

Alone::~Alone() {
  worksAlone = before;
}

int RankCount() {
  return worksAlone ? 1 : ProcessCount();
}

int ProcessCount() {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  return controller ? controller->GetNumberOfProcesses() : 1;
}

int ThisRank() {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  return controller && !worksAlone ? controller->GetLocalProcessId() : 0;
}

Communicator Ranks() {
  return {ThisRank(), RankCount(), GatherFromRanks, Reduce, OnAllRanks, Send, Receive};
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
