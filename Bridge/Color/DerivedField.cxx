#include "Bridge/Color/DerivedField.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Base/Ranges.h"

#include <vtkPointData.h>

namespace hillshade {
namespace {

/// Null if there are none, or they have no name to be found by.
vtkDataArray* TextureCoordinatesOf(const Part& part) {
  vtkDataArray* pairs = part.block.source->GetPointData()->GetTCoords();
  return pairs && pairs->GetName() ? pairs : nullptr;
}

} // namespace

bool HasTextureCoordinates(const Terrain& terrain) {
  return OnAnyRank(
      std::any_of(terrain.Parts().begin(), terrain.Parts().end(), TextureCoordinatesOf));
}

bool DerivedField::Choice::operator==(const Choice& other) const {
  return slopes == other.slopes && texture == other.texture &&
         textureSampling == other.textureSampling && imageTime == other.imageTime &&
         array == other.array && component == other.component && categorical == other.categorical;
}

DerivedField::DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain,
                           Choice wanted, DrapeSampling sampling)
    : base(std::move(terrain)), choice(std::move(wanted)) {
  if (choice.slopes) {
    FindSlopes();
  } else if (choice.texture) {
    LookUpTexture();
  } else {
    SampleDrape(consumer, sampling);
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

void DerivedField::LookUpTexture() {
  OnAllRanks([&] {
    vtkDataArray* pixels = choice.texture->GetPointData()->GetScalars();
    if (!pixels || pixels->GetNumberOfTuples() == 0) {
      throw Error("The display's Texture holds no image. Check its file name.");
    }
    const Index width = choice.texture->GetDimensions()[0];
    const Texture texture(FieldOf(pixels), width, pixels->GetNumberOfTuples() / width,
                          choice.textureSampling);
    for (const Part& part : base->Parts()) {
      const Block& block = part.block;
      OwnedField& colors = values[part.position];
      if (vtkDataArray* pairs = TextureCoordinatesOf(part)) {
        // The blocks of an AMR set have them on the cells too, where the heights are.
        const ArrayChoice array = {pairs->GetName(), block.nodes != block.source};
        colors =
            texture.At(block.FieldNamed(array, 0),
                       pairs->GetNumberOfComponents() > 1 ? block.FieldNamed(array, 1) : Field(),
                       block.Columns(), block.Rows(), {ThreadCount(), {}});
      } else {
        colors = OwnedField::Of<Rgba>(block.Columns(), block.Rows());
        std::fill_n(colors.Values<Rgba>(), block.Size(), White);
      }
    }
  });
}

void DerivedField::SampleDrape(vtkAlgorithm* consumer, DrapeSampling sampling) {
  drape.emplace(consumer, choice.array, choice.component, *base);
  if (!drape->Finder().image.heights.HoldsColors()) {
    name = UnusedName(drape->ArrayName(), "draped_");
    if (base->GetSelection().ground.detectNoData && !choice.categorical) {
      OnAllRanks([&] { drapeExtremes = drape->DetectNoData(); });
    }
  }
  bool overlaps = false;
  bool isViewed = false;
  bool isResampled = false;
  Interval read;
  OnAllRanks([&] {
    for (const Part& part : base->Parts()) {
      const Resampled sampled =
          drape->At(part, base->GetSurvey(), choice.categorical && !name.empty());
      values[part.position] = sampled.values;
      overlaps = overlaps || sampled.overlaps;
      isViewed = isViewed || !sampled.values.memory;
      isResampled = isResampled || sampled.values.memory;
      read.Include(sampled.pixelRange);
    }
  });
  if (sampling == DrapeSampling::PerTile && OnAnyRank(isResampled)) {
    FindFineDrape();
  }
  const bool coversNoNode = OnAnyRank(!values.empty()) && !OnAnyRank(overlaps);
  if (coversNoNode && !fine) {
    throw drape->NoOverlap(base->GetSurvey());
  }
  if (fine && !name.empty()) {
    const Grid& image = drape->Finder().image;
    pixelRange = coversNoNode ? FiniteRange(image.heights, image.columns.Size(), image.rows.Size(),
                                            {ThreadCount(), {}})
                              : read;
  }
  if (!isViewed && !fine) {
    drape.reset();
  }
}

/// Meshes and vertical sections keep a colour per node.
void DerivedField::FindFineDrape() {
  const std::vector<Part>& parts = base->Parts();
  if (OnAnyRank(std::any_of(parts.begin(), parts.end(), [](const Part& part) {
        return !part.block.grid || part.block.orientation.frame.upAxis != 2;
      }))) {
    return;
  }
  std::vector<Point2> steps;
  bool isFiner = false;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      const Grid& grid = *part.block.grid;
      const Point2 step = steps.emplace_back(drape->Finder().StepsToResolve(grid));
      isFiner = isFiner || (grid.columns.Size() > 1 && grid.rows.Size() > 1 &&
                            (0.99 * step[0] < std::abs(grid.columns.MeanStep()) ||
                             0.99 * step[1] < std::abs(grid.rows.MeanStep())));
    }
  });
  Point2 least = {Infinity, Infinity};
  for (const Point2& step : GatherRecords(steps, GatherFromRanks)) {
    least = {std::min(least[0], step[0]), std::min(least[1], step[1])};
  }
  if (OnAnyRank(isFiner)) {
    fine.emplace(FineDrape{drape->Finder(), least, choice.categorical && !name.empty()});
  }
}

Field DerivedField::SamplesOf(const Part& part) const {
  if (!fine || name.empty()) {
    return ValuesOf(part);
  }
  OwnedField nearest = drape->At(part, base->GetSurvey(), true).values;
  nearest.field.copy = nearest.memory;
  return nearest.field;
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
  Interval range = pixelRange;
  for (const Part& part : base->Parts()) {
    range.Include(
        FiniteRange(ValuesOf(part), part.block.Columns(), part.block.Rows(), {ThreadCount(), {}}));
  }
  const Interval usual = drapeExtremes.UsualRange();
  return usual.Empty() ? range
                       : Interval{std::max(range.low, usual.low), std::min(range.high, usual.high)};
}

} // namespace hillshade
