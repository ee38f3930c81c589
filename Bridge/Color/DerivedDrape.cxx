// The part of DerivedField that samples a drape.
#include "Bridge/Color/DerivedField.h"

#include "Bridge/Pipeline/StripSource.h"
#include "Bridge/Ranks/Cluster.h"

namespace hillshade {
namespace {

/// A shore is drawn this many times finer than the cells or the pixels that give it.
constexpr double ShoreParts = 32;

} // namespace

std::optional<double> DerivedField::Threshold() const {
  const std::optional<double>& given = Chosen().threshold;
  if (!given || Name().empty()) {
    return std::nullopt;
  }
  // The float that is nearest to 0.05 is a little more, but its user means the same.
  return std::max<double>(*given, AsStored<float>(*given).value_or(-Infinity));
}

void DerivedField::TakeArray(const Part& part, const Block& block, const ArrayChoice& array) {
  const Voids voids = VoidsOfDrape();
  values[part.position].field = voids.Without(block.FieldNamed(array, Chosen().component));
  if (const Field cells = block.CellField(array, Chosen().component)) {
    cellValues[part.position] = voids.Without(cells);
  }
}

void DerivedField::ReadArray(vtkAlgorithm* consumer, Common& made) try {
  const Choice& choice = made.choice;
  const std::vector<Part>& parts = base->Parts();
  ArrayChoice array;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      array = LocateDrapeArray(IsOwnArray() ? part.block.source.Get() : TwinOf(consumer, part),
                               choice.array);
    }
  });
  array.name = FirstText(array.name);
  const std::string name = IsOwnArray() ? array.name : UnusedName(array.name, "draped_");

  bool isImage = false;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      if (!IsOwnArray()) {
        twins.emplace(part.position, WithArrayOfTwin(consumer, *base, part, array, name));
      }
      TakeArray(part, IsOwnArray() ? part.block : twins.at(part.position), {name, array.onCells});
      isImage = ValuesOf(part).HoldsColors();
    }
  });
  made.name = OnAnyRank(isImage) ? "" : name;
  if (made.name.empty() || choice.categorical || !base->GetSelection().ground.detectNoData) {
    return;
  }
  Extremes mine;
  const auto include = [&](const DerivedField& field) {
    for (const Part& part : field.base->Parts()) {
      const Field cells = field.CellValuesOf(part);
      mine.Include(cells ? Extremes(cells, part.block.source->GetNumberOfCells(), 1)
                         : Extremes(field.ValuesOf(part), part.block.Columns(), part.block.Rows()));
    }
  };
  if (StripSource* strips = StripSource::Of(*base)) {
    strips->ForEachStrip([&](const auto& strip, const auto&) { include({common, strip}); });
  } else {
    include(*this);
  }
  for (const Extremes& share : GatherRecords<Extremes>({mine}, GatherFromRanks)) {
    made.drapeExtremes.Include(share);
  }
  const Voids voids = VoidsOfDrape();
  for (auto& [position, atNodes] : values) {
    atNodes.field = voids.Without(atNodes.field);
  }
  for (auto& [position, atCells] : cellValues) {
    atCells = voids.Without(atCells);
  }
} catch (const Error& error) {
  throw Error(std::string("The drape cannot be used. ") + error.what());
}

void DerivedField::ReadImage(vtkAlgorithm* consumer, Common& made) {
  const Choice& choice = made.choice;
  Drape& drape = made.drape.emplace(consumer, choice.file, choice.array, choice.component, *base,
                                    made.sampling);
  if (!drape.Finder().image.heights.HoldsColors()) {
    made.name = UnusedName(drape.ArrayName(), "draped_");
    if (base->GetSelection().ground.detectNoData && !choice.categorical) {
      made.drapeExtremes = drape.DetectNoData();
    }
    drape.SetThreshold(Threshold());
  }
  bool overlaps = StripSource::Of(*base) && drape.MayOverlap();
  bool isViewed = false;
  bool isResampled = false;
  Interval read;
  OnAllRanks([&] {
    for (const Part& part : base->Parts()) {
      const Resampled sampled = drape.At(part, base->GetSurvey(), IsCategorical());
      values[part.position] = sampled.values;
      overlaps = overlaps || sampled.overlaps;
      isViewed = isViewed || !sampled.values.memory;
      isResampled = isResampled || sampled.values.memory;
      read.Include(sampled.pixelRange);
    }
  });
  FindFineDrape(OnAnyRank(isResampled));
  const bool coversNoNode = OnAnyRank(!values.empty()) && !OnAnyRank(overlaps);
  if (coversNoNode && !fine) {
    throw drape.NoOverlap(base->GetSurvey());
  }
  if (fine && !Name().empty()) {
    pixelRange = coversNoNode ? drape.ExtremesOfPixels().WholeRange() : read;
  }
  // Only what has windows has a lattice.
  if (!isViewed && !fine && !base->Source().Lattice()) {
    made.drape.reset();
  }
}

/// Meshes, vertical sections and blocks in several CRSs keep a colour per node.
void DerivedField::FindFineDrape(bool isResampled) {
  const std::vector<Part>& parts = base->Parts();
  const bool hasShore = Chosen().hasShore && !Name().empty();
  if (common->sampling != DrapeSampling::PerTile || !(isResampled || hasShore) ||
      (common->drape && base->GetSurvey().regions.size() > 1) ||
      OnAnyRank(std::any_of(parts.begin(), parts.end(), [](const Part& part) {
        return !part.block.grid || part.block.orientation.frame.upAxis != 2;
      }))) {
    return;
  }
  const PixelFinder* finder = common->drape ? &common->drape->Finder() : nullptr;
  std::vector<Point2> steps;
  bool isWanted = false;
  OnAllRanks([&] {
    for (const Part& part : parts) {
      const Grid& grid = *part.block.grid;
      const Point2 step = finder ? finder->StepsToResolve(grid) : Point2{};
      if (std::isinf(step[0])) {
        continue;
      }
      // The terrain of a large file is its overview.
      const Grid& full = base->Source().Lattice() ? *base->Source().Lattice() : grid;
      const Point2 cell = {std::abs(full.columns.MeanStep()), std::abs(full.rows.MeanStep())};
      const auto forShore = [&](int axis) {
        return (finder ? std::min(step[axis], cell[axis]) : cell[axis]) / ShoreParts;
      };
      const bool hasCells = grid.columns.Size() > 1 && grid.rows.Size() > 1;
      if (hasCells || !hasShore) {
        steps.push_back(hasShore ? Point2{forShore(0), forShore(1)} : step);
      }
      isWanted = isWanted || (hasCells && (hasShore || finder->large || 0.99 * step[0] < cell[0] ||
                                           0.99 * step[1] < cell[1]));
    }
  });
  Point2 least = {Infinity, Infinity};
  for (const Point2& step : GatherRecords(steps, GatherFromRanks)) {
    least = {std::min(least[0], step[0]), std::min(least[1], step[1])};
  }
  if (OnAnyRank(isWanted)) {
    fine = FineDrape{finder, least, IsCategorical(), Threshold()};
  }
}

} // namespace hillshade
