#include "Bridge/CloudTeam.h"

#include "Bridge/Cluster.h"

#include <vtkMultiProcessController.h>

namespace hillshade {
namespace {

vtkMultiProcessController* Controller() {
  return vtkMultiProcessController::GetGlobalController();
}

class MpiTeam : public clouds::Team {
public:
  int Size() const override { return RankCount(); }
  int OwnRank() const override { return ThisRank(); }

  /// In each round every rank has one partner, and the lower of the two sends first.
  std::vector<Bytes> Swap(std::vector<Bytes> parcels) const override {
    for (int round = 0; round < Size(); ++round) {
      const int partner = (round + Size() - OwnRank()) % Size();
      if (partner > OwnRank()) {
        Send(parcels[partner], partner);
        parcels[partner] = Receive(partner);
      } else if (partner < OwnRank()) {
        Bytes received = Receive(partner);
        Send(parcels[partner], partner);
        parcels[partner] = std::move(received);
      }
    }
    return parcels;
  }

  void Reduce(std::uint32_t* values, Index count, Reduction how) const override {
    const std::vector<std::uint32_t> mine(values, values + count);
    Controller()->AllReduce(mine.data(), values, count,
                            how == Reduction::Sum ? vtkCommunicator::SUM_OP
                                                  : vtkCommunicator::MAX_OP);
  }

  void Each(const std::function<void()>& work) const override { OnAllRanks(work); }

private:
  static constexpr int Tag = 48310;

  static void Send(const Bytes& parcel, int rank) {
    const auto length = static_cast<vtkIdType>(parcel.size());
    Controller()->Send(&length, 1, rank, Tag);
    if (length > 0) {
      Controller()->Send(parcel.data(), length, rank, Tag);
    }
  }

  static Bytes Receive(int rank) {
    vtkIdType length = 0;
    Controller()->Receive(&length, 1, rank, Tag);
    Bytes parcel(length);
    if (length > 0) {
      Controller()->Receive(parcel.data(), length, rank, Tag);
    }
    return parcel;
  }
};

} // namespace

const clouds::Team& AllRanks() {
  static const clouds::Team alone;
  static const MpiTeam several;
  return RankCount() > 1 ? several : alone;
}

} // namespace hillshade
