#include "Bridge/Pipeline/StripSource.h"

#include "Bridge/Data/Arrays.h"

#include <vtkAlgorithm.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

#include <cstring>

namespace hillshade {
namespace {

/// Rows of nodes that give each row of a strip its neighbours, even if the heights are on cells.
constexpr Index StripOverlap = 2;

void KeepTuples(vtkDataSetAttributes* arrays, Index first, Index count) {
  const auto kept = vtk::TakeSmartPointer(arrays->NewInstance());
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* all = arrays->GetAbstractArray(index);
    vtkSmartPointer<vtkAbstractArray> part;
    const Index components = all->GetNumberOfComponents();
    if (all->IsNumeric() && all->HasStandardMemoryLayout() && all->GetDataType() != VTK_BIT) {
      part = NewArray(all->GetName(), all->GetDataType(), all->GetNumberOfComponents(), count);
      std::memcpy(part->GetVoidPointer(0), all->GetVoidPointer(first * components),
                  count * components * all->GetDataTypeSize());
    } else {
      part = vtk::TakeSmartPointer(all->NewInstance());
      part->SetName(all->GetName());
      part->SetNumberOfComponents(all->GetNumberOfComponents());
      part->InsertTuples(0, count, first, all);
    }
    kept->AddArray(part);
    if (const int role = arrays->IsArrayAnAttribute(index); role >= 0) {
      kept->SetActiveAttribute(index, role);
    }
  }
  arrays->ShallowCopy(kept);
}

} // namespace

std::unique_ptr<StripSource> StripSource::Open(const Upstream& input,
                                               const InputSelection& selection) {
  const Range rows = input.Whole().rows;
  const Block edge(
      vtkDataSet::SafeDownCast(input.FetchRows({rows.begin, rows.begin + 1 + StripOverlap})),
      selection);
  if (!edge.grid || edge.orientation.indexAxes[1] != 1) {
    return nullptr;
  }
  std::unique_ptr<StripSource> source(new StripSource(input, selection));
  source->elevation = edge.elevation;
  Grid& lattice = source->lattice.emplace(*edge.grid);
  lattice.heights = {};
  const double step = vtkImageData::SafeDownCast(edge.nodes)->GetSpacing()[1];
  std::vector<double> positions(rows.Size() - (edge.elevation.onCells ? 1 : 0));
  auto row = static_cast<double>(rows.begin);
  std::generate(positions.begin(), positions.end(), [&] { return step * row++; });
  lattice.rows = Axis(std::move(positions));

  source->SurveyWindows(selection, Pooling::PartsOfOneGrid);
  source->selection.voids = source->VoidsOfHeights();
  if (source->survey.ground.IsGeographic()) {
    lattice.CloseAroundGlobe();
  }
  return source;
}

void StripSource::ForEachWindow(const std::optional<Survey>& known, const Visitor& visit) {
  ForEachStrip(known, StripOverlap, visit);
}

void StripSource::ForEachWindowWithHalo(std::optional<int>, Index halo, const BoxVisitor& visit) {
  ForEachStrip(survey, halo + StripOverlap, [&](const Terrain& strip, const Range& rows) {
    visit(strip, {AllRows, rows});
  });
}

void StripSource::ForEachStrip(const std::optional<Survey>& known, Index overlap,
                               const Visitor& visit) {
  const Range all = Range{0, lattice->rows.Size()}.Moved(input.Whole().rows.begin);
  for (Index first = all.begin; first < all.end; first += input.StripRows()) {
    const Range own = Range{first, first + input.StripRows()} & all;
    vtkDataObject* strip = input.FetchRows(own.Grown(overlap));
    visit(Terrain(strip, selection, known, this), own.Moved(-BoxOf(strip)->rows.begin));
    input.Consumer()->UpdateProgress(static_cast<double>(own.end - all.begin) /
                                     static_cast<double>(all.Size()));
    if (input.Consumer()->GetAbortExecute()) {
      throw Error("The survey of the grid was aborted.");
    }
  }
}

void StripSource::ForEachStrip(
    const std::function<void(const std::shared_ptr<const Terrain>&, const Range&)>& visit) {
  ForEachWindow(survey, [&](const Terrain& strip, const Range& ownRows) {
    visit({std::shared_ptr<void>(), &strip}, ownRows);
  });
}

void StripSource::Request(const Range& rows, const Range& halo) {
  const Range all = input.Whole().rows;
  // If the rows circle the globe, the last is beside the first, and no strip holds both.
  const bool circles = lattice->rows.Before(0).node != Axis::NoNode;
  const Index margin = std::min(halo.Size() - 1, all.Size());
  const Index widest = 8 * input.StripRows();
  if (margin > widest && !circles) {
    throw Error("Shadows or horizons reach across " + std::to_string(margin) +
                " rows, and a grid of this size is shaded in strips that allow for " +
                std::to_string(widest) +
                ". Raise the sun, shorten the search radius, raise SamplingStep, or use several "
                "ranks. If memory allows, update the reader first, to hold the whole grid.");
  }
  // Under a wide halo the strip is widened too, or most of the work would be thrown away.
  complete = circles ? all : rows.Grown(margin > input.StripRows() ? margin / 2 : 0);
  // This has one row more than the halo, in case the heights are on cells.
  input.RequestRows({complete.begin + halo.begin, complete.end + halo.end});
}

void StripSource::CutHalo(vtkDataSet* image) const {
  const Box held = *BoxOf(image);
  const Box kept = {held.columns, held.rows & complete, held.layers};
  if (kept == held) {
    return;
  }
  KeepTuples(image->GetAttributes(vtkDataObject::POINT),
             held.At(held.columns.begin, kept.rows.begin), kept.Size());
  // A single row of nodes counts as a row of cells.
  const Box cells = held.Cells();
  KeepTuples(image->GetAttributes(vtkDataObject::CELL),
             cells.At(cells.columns.begin, std::min(kept.rows.begin, cells.rows.Last())),
             kept.Cells().Size());
  SetBox(image, kept);
}

} // namespace hillshade
