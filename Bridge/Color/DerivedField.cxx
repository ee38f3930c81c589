#include "Bridge/Color/DerivedField.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Base/Ranges.h"
#include "Core/Base/ValueSample.h"

#include <vtkDataSetAttributes.h>
#include <vtkUnsignedCharArray.h>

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

std::vector<double> QuantilesOf(const Terrain& terrain,
                                const std::function<Field(const Part&)>& valuesOf) {
  ValueSample sample;
  OnAllRanks([&] {
    for (const Part& part : terrain.Parts()) {
      const Block& block = part.block;
      Field values = valuesOf(part);
      values = values || !block.grid ? values : block.grid->heights;
      if (!values || values.HoldsColors()) {
        continue;
      }
      // Ghosts are left to their owners, where they have all their neighbours.
      Field ghosts;
      if (vtkUnsignedCharArray* flags = block.nodes->GetPointGhostArray()) {
        ghosts.flags = flags->GetPointer(0);
        ghosts.hiddenBits = vtkDataSetAttributes::DUPLICATEPOINT;
        ghosts.layout = block.grid ? block.grid->heights.layout : Layout();
      }
      const auto valueAt = [&](Index i, Index j) -> double {
        return ghosts.IsHidden(ghosts.layout.At(i, j)) ? Missing : values.At(i, j);
      };
      if (block.grid) {
        sample.Add(*block.grid, valueAt);
      } else {
        sample.Add(block.mesh, valueAt);
      }
    }
  });
  return sample.Quantiles(QuantileCount, GatherFromRanks);
}

} // namespace hillshade
