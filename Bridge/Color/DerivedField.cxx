#include "Bridge/Color/DerivedField.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "Bridge/Shade/Attributes.h"
#include "Core/Base/Ranges.h"
#include "Core/Drape/Interpolation.h"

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
         kind == other.kind && file == other.file && threshold == other.threshold &&
         hasShore == other.hasShore && array == other.array && component == other.component &&
         categorical == other.categorical;
}

DerivedField::DerivedField(vtkAlgorithm* consumer, std::shared_ptr<const Terrain> terrain,
                           Choice wanted, DrapeSampling sampling)
    : base(std::move(terrain)) {
  const auto made = std::make_shared<Common>(Common{std::move(wanted), sampling});
  common = made;
  if (IsSlope()) {
    made->name = UnusedName("slope", "ground_");
    FindSlopes();
  } else if (Chosen().texture) {
    LookUpTexture();
  } else if (Chosen().kind == DrapeKind::Image) {
    ReadImage(consumer, *made);
  } else {
    ReadArray(consumer, *made);
    FindFineDrape(false);
  }
}

DerivedField::DerivedField(std::shared_ptr<const Common> shared,
                           std::shared_ptr<const Terrain> window)
    : base(std::move(window)), common(std::move(shared)) {
  const Part& part = base->Parts().front();
  if (IsSlope()) {
    FindSlopes();
  } else if (Chosen().texture) {
    LookUpTexture();
  } else if (IsOwnArray()) {
    TakeArray(part, part.block, LocateDrapeArray(part.block.source, Chosen().array));
  } else if (common->sampling == DrapeSampling::AtNodes) {
    values[part.position] = common->drape->At(part, base->GetSurvey(), IsCategorical()).values;
  } else {
    values[part.position] = ResampleForView(common->drape->Finder(), *part.block.grid,
                                            IsCategorical(), {ThreadCount(), {}})
                                .values;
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
  OnAllRanks([&] {
    for (const Part& part : base->Parts()) {
      const auto& array = arrays[part.position] =
          NewArray(Name().c_str(), VTK_FLOAT, 1, part.block.Size());
      FillSlopeAndAspect(part, static_cast<float*>(array->GetVoidPointer(0)), nullptr,
                         {ThreadCount(), {}});
      Field& field = values[part.position].field = FieldOf(array);
      field.layout.rowStride = part.block.Columns();
    }
  });
}

void DerivedField::LookUpTexture() {
  const Choice& choice = Chosen();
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

Field DerivedField::CellValuesOf(const Part& part) const {
  const auto found = cellValues.find(part.position);
  return found != cellValues.end() ? found->second : Field();
}

Field DerivedField::MeansOverCells(const Part& part, const Field& atNodes) const {
  auto& [from, means] = cellMeans[part.position];
  if (from.data == atNodes.data && from.component == atNodes.component) {
    return means.field;
  }
  from = atNodes;
  const Index cells = part.block.nodes->GetNumberOfCells();
  VisitPixelType(atNodes, [&, &made = means](auto zero) {
    using T = decltype(zero);
    made = OwnedField::Of<T>(cells, 1);
    T* mean = made.template Values<T>();
    std::fill_n(mean, cells, zero);
    ForEachFace(part.block.nodes, [&](Index cell, const Index* corners, Index count) {
      Mean<T> sum;
      std::for_each(corners, corners + count,
                    [&](Index node) { sum.Add(PixelOf<T>(atNodes, node, 0), 1); });
      mean[cell] = sum.Result();
    });
  });
  return means.field;
}

Field DerivedField::SamplesOf(const Part& part) const {
  if (!fine || !fine->finder || Name().empty()) {
    return ValuesOf(part);
  }
  OwnedField nearest = common->drape->At(part, base->GetSurvey(), true).values;
  nearest.field.copy = nearest.memory;
  return nearest.field;
}

vtkDataArray* DerivedField::ArrayOf(const Part& part) const {
  auto& array = arrays[part.position];
  const std::string& name = Name();
  const std::optional<Drape>& drape = common->drape;
  if (array || name.empty() || IsOwnArray()) {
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
    const Field cells = CellValuesOf(part);
    range.Include(
        cells ? FiniteRange(cells, part.block.source->GetNumberOfCells(), 1, {ThreadCount(), {}})
              : FiniteRange(ValuesOf(part), part.block.Columns(), part.block.Rows(),
                            {ThreadCount(), {}}));
  }
  const Interval usual = common->drapeExtremes.UsualRange();
  return !VoidsOfDrape().outliers
             ? range
             : Interval{std::max(range.low, usual.low), std::min(range.high, usual.high)};
}

} // namespace hillshade
