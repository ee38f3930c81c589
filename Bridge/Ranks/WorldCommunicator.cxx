#include "Bridge/Ranks/WorldCommunicator.h"

#include "Bridge/Ranks/Cluster.h"

#include <vtkMultiProcessController.h>

namespace hillshade {
namespace {

constexpr int Tag = 31545;

void Send(int to, const std::vector<double>& numbers) {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  const auto count = static_cast<vtkIdType>(numbers.size());
  controller->Send(&count, 1, to, Tag);
  controller->Send(numbers.data(), count, to, Tag);
}

std::vector<double> Receive(int from) {
  auto* controller = vtkMultiProcessController::GetGlobalController();
  vtkIdType count = 0;
  controller->Receive(&count, 1, from, Tag);
  std::vector<double> numbers(count);
  controller->Receive(numbers.data(), count, from, Tag);
  return numbers;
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
