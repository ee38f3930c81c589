#include "Bridge/Ranks/Redistribute.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/WorldCommunicator.h"
#include "Core/Ranks/AllToAll.h"

#include <vtkPointData.h>

#include <utility>

namespace hillshade {
namespace {

/// Calls visit(bytes, count) for each row of `part` in each array, which covers `all`.
template <class Visitor>
void ForEachRun(vtkPointData* arrays, const Rect& all, const Rect& part, Visitor&& visit) {
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkDataArray* array = arrays->GetArray(index);
    auto* bytes = static_cast<char*>(array->GetVoidPointer(0));
    const Index size = Index{array->GetDataTypeSize()} * array->GetNumberOfComponents();
    for (Index row = part.rows.begin; row < part.rows.end; ++row) {
      visit(bytes + size * all.At(part.columns.begin, row), size * part.columns.Size());
    }
  }
}

/// A rank that made no pixels learns of the arrays from one that did.
void AddArraysLike(vtkPointData* made, vtkPointData* dealt, Index tuples) {
  const auto number = [](vtkDataArray* array, const auto& of) {
    return std::stoi("0" + FirstText(array ? std::to_string(of(array)) : ""));
  };
  for (int index = 0; OnAnyRank(made->GetArray(index) != nullptr); ++index) {
    vtkDataArray* array = made->GetArray(index);
    const std::string name = FirstText(array ? array->GetName() : "");
    const int type = number(array, std::mem_fn(&vtkDataArray::GetDataType));
    const int components = number(array, std::mem_fn(&vtkDataArray::GetNumberOfComponents));
    OnAllRanks([&] { dealt->AddArray(NewArray(name.c_str(), type, components, tuples)); });
  }
  dealt->SetActiveScalars(
      FirstText(made->GetScalars() ? made->GetScalars()->GetName() : "").c_str());
}

} // namespace

void Redistribute(vtkPointData* made, const Rect& held, vtkPointData* dealt, const Rect& wanted) {
  const auto allHeld = GatherRecords<Rect>({held}, GatherFromRanks);
  const auto allWanted = GatherRecords<Rect>({wanted}, GatherFromRanks);
  AddArraysLike(made, dealt, wanted.Size());
  Messages<char> outgoing;
  OnAllRanks([&] {
    for (int rank = 0; rank < RankCount(); ++rank) {
      if (const Rect part = held & allWanted[rank]; !part.Empty()) {
        ForEachRun(made, held, part, [&](const char* bytes, Index count) {
          outgoing[rank].insert(outgoing[rank].end(), bytes, bytes + count);
        });
      }
    }
  });
  const Messages<char> incoming = AllToAll(std::move(outgoing), Ranks());
  OnAllRanks([&] {
    std::vector<char> filled(wanted.Size());
    for (const auto& [rank, message] : incoming) {
      const Rect part = allHeld[rank] & wanted;
      const char* next = message.data();
      ForEachRun(dealt, wanted, part, [&](char* bytes, Index count) {
        std::copy_n(std::exchange(next, next + count), count, bytes);
      });
      for (Index row = part.rows.begin; row < part.rows.end; ++row) {
        std::fill_n(&filled[wanted.At(part.columns.begin, row)], part.columns.Size(), 1);
      }
    }
    if (std::find(filled.begin(), filled.end(), 0) != filled.end()) {
      throw Error("Part of the grid is absent.");
    }
  });
}

} // namespace hillshade
