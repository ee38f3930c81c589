#include "Bridge/Ranks/Redistribute.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Ranks/MoveBoxes.h"

#include <vtkPointData.h>

namespace hillshade {

void Redistribute(vtkPointData* from, const Box& held, vtkPointData* to, const Box& wanted) {
  // A rank that holds no pixels has no arrays, and learns of them from one that has.
  for (int index = 0; OnAnyRank(from->GetArray(index) != nullptr); ++index) {
    vtkDataArray* source = from->GetArray(index);
    const std::string name = FirstText(source ? source->GetName() : "");
    std::vector<std::array<int, 2>> kinds;
    if (source) {
      kinds.push_back({source->GetDataType(), source->GetNumberOfComponents()});
    }
    const auto kind = GatherRecords(kinds, GatherFromRanks).front();
    vtkSmartPointer<vtkDataArray> target;
    std::vector<char> filled;
    OnAllRanks([&] {
      target = NewArray(name.c_str(), kind[0], kind[1], wanted.Size());
      filled.resize(wanted.Size());
    });
    to->AddArray(target);

    const Index width = Index{target->GetDataTypeSize()} * kind[1];
    const auto bytesOf = [](vtkDataArray* of) { return static_cast<char*>(of->GetVoidPointer(0)); };
    MoveBoxes(
        {held}, {wanted},
        [&](const Transfer& transfer) {
          std::vector<char> bytes(transfer.nodes.Size() * width);
          CopyBox(transfer.nodes, bytesOf(source), held, bytes.data(), transfer.nodes, width);
          return bytes;
        },
        [&](const Transfer& transfer, const std::vector<char>& bytes) {
          CopyBox(transfer.nodes, bytes.data(), transfer.nodes, bytesOf(target), wanted, width);
          const Box& part = transfer.nodes;
          for (Index row = part.rows.begin; row < part.rows.end; ++row) {
            std::fill_n(filled.begin() + wanted.At(part.columns.begin, row), part.columns.Size(),
                        1);
          }
        },
        Ranks());
    if (OnAnyRank(std::find(filled.begin(), filled.end(), 0) != filled.end())) {
      throw Error("Part of the grid is absent.");
    }
  }
  to->SetActiveScalars(FirstText(from->GetScalars() ? from->GetScalars()->GetName() : "").c_str());
}

} // namespace hillshade
