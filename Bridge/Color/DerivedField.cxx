#include "Bridge/Color/DerivedField.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Base/Ranges.h"

namespace hillshade {

bool DerivedField::Choice::operator==(const Choice& other) const {
  return slopes == other.slopes && drapeTime == other.drapeTime && array == other.array &&
         component == other.component && categorical == other.categorical;
}

DerivedField::DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain,
                           Choice wanted, const Refiner& refine)
    : base(std::move(terrain)), choice(std::move(wanted)) {
  if (choice.slopes) {
    FindSlopes();
  } else {
    SampleDrape(consumer, refine);
  }
}

std::string DerivedField::UnusedName(std::string wanted, const std::string& prefix) const {
  const auto hasIt = [&](const Part& part) { return part.block.HasArray(wanted); };
  while (OnAnyRank(std::any_of(base->Parts().begin(), base->Parts().end(), hasIt))) {
    wanted.insert(0, prefix);
  }
  return wanted;
}

void DerivedField::FindSlopes() {
  name = UnusedName("slope", "ground_");
  OnAllRanks([&] {
    for (const Part& part : base->Parts()) {
      const auto& array = arrays[part.position] =
          NewArray(name.c_str(), VTK_FLOAT, 1, part.block.Size());
      FillSlopeAndAspect(part, static_cast<float*>(array->GetVoidPointer(0)), nullptr,
                         {ThreadCount(), {}});
      Field& field = values[part.position].field = FieldOf(array);
      field.layout.rowStride = part.block.Columns();
    }
  });
}

void DerivedField::SampleDrape(vtkAlgorithm* consumer, const Refiner& refine) {
  drape.emplace(consumer, choice.array, choice.component, *base);
  if (!drape->Finder().image.heights.HoldsColors()) {
    name = UnusedName(drape->ArrayName(), "draped_");
  }
  if (refine) {
    finer = refine(*base, drape->Finder());
  }
  bool overlaps = false;
  bool isViewed = false;
  OnAllRanks([&] {
    for (const Part& part : Drawn()->Parts()) {
      const Resampled sampled =
          drape->At(part, base->GetSurvey(), choice.categorical && !name.empty());
      values[part.position] = sampled.values;
      overlaps = overlaps || sampled.overlaps;
      isViewed = isViewed || !sampled.values.memory;
    }
  });
  if (OnAnyRank(!values.empty()) && !OnAnyRank(overlaps)) {
    throw drape->NoOverlap(base->GetSurvey());
  }
  if (!isViewed) {
    drape.reset();
  }
}

vtkDataArray* DerivedField::ArrayOf(const Part& part) const {
  auto& array = arrays[part.position];
  if (array || name.empty()) {
    return array;
  }
  const Field& field = ValuesOf(part);
  if (drape && name == drape->ArrayName()) {
    array = drape->ArrayBehind(field, part.block.Size());
  }
  if (array) {
    return array;
  }
  array = NewArray(name.c_str(), field.IsWide() ? VTK_DOUBLE : VTK_FLOAT, 1, part.block.Size());
  VisitPrecision(field, [&](auto zero) {
    using Real = decltype(zero);
    auto* copy = static_cast<Real*>(array->GetVoidPointer(0));
    const Index columns = part.block.Columns();
    ParallelFor(part.block.Rows(), columns, {ThreadCount(), {}}, [&]() -> Worker {
      return [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
          BestKernels().For<Real>().loadRow(field, 0, row, columns, copy + row * columns);
        }
      };
    });
  });
  return array;
}

Interval DerivedField::Range() const {
  Interval range;
  for (const Part& part : Drawn()->Parts()) {
    range.Include(
        FiniteRange(ValuesOf(part), part.block.Columns(), part.block.Rows(), {ThreadCount(), {}}));
  }
  return range;
}

} // namespace hillshade
