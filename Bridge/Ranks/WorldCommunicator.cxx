#include "Bridge/Ranks/WorldCommunicator.h"

#include "Bridge/Ranks/Cluster.h"

#include <vtkMultiProcessController.h>

namespace hillshade {
namespace {

constexpr int Tag = 31545;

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

Communicator Ranks() {
  return {ThisRank(), RankCount(), GatherFromRanks, Reduce, OnAllRanks, Send, Receive};
}

} // namespace hillshade
