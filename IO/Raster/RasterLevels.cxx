#include "IO/Raster/RasterLevels.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Upstream.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Threads.h"
#include "IO/Lists/Part.h"

#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkStringArray.h>

namespace hillshade::io {

std::shared_ptr<RasterLevels> RasterLevels::Of(std::shared_ptr<RasterGrid> grid, Opener open,
                                               std::string name) {
  const Box nodes = grid->GetPlacement().Samples();
  if (RankCount() > 1 || !grid->IsPlainMap() || nodes.Size() <= MostNodesHeld()) {
    return nullptr;
  }
  auto levels = std::make_shared<RasterLevels>();
  levels->opener = std::move(open);
  levels->fileName = std::move(name);
  levels->grids[0] = std::move(grid);
  // By default 2048 by 2048, which fills a screen.
  const Index mostInOverview = std::max<Index>(1024, MostNodesHeld() / 32);
  int& top = levels->top = 1;
  while (((nodes.columns.Last() >> top) + 1) * ((nodes.rows.Last() >> top) + 1) > mostInOverview) {
    ++top;
  }
  return levels;
}

RasterGrid& RasterLevels::GridAt(int level) {
  std::shared_ptr<RasterGrid>& grid = grids[level];
  if (!grid) {
    grid = opener(level);
  }
  return *grid;
}

LevelShape RasterLevels::ShapeOf(int level) {
  const Placement& full = GridAt(0).GetPlacement();
  const Placement& own = GridAt(level).GetPlacement();
  const auto inNodes = [&](double x, double y) {
    return Point2{(x * full.steps[1][1] - y * full.steps[1][0]) / full.SignedCellArea(),
                  (y * full.steps[0][0] - x * full.steps[0][1]) / full.SignedCellArea()};
  };
  return {
      own.Samples(),
      inNodes(own.origin[0] - full.origin[0], own.origin[1] - full.origin[1]),
      {inNodes(own.steps[0][0], own.steps[0][1])[0], inNodes(own.steps[1][0], own.steps[1][1])[1]}};
}

vtkSmartPointer<vtkImageData> RasterLevels::Read(int level, const Box& nodes) try {
  if (level == top && overview) {
    return CutOverview(nodes);
  }
  auto image = vtkSmartPointer<vtkImageData>::New();
  OnFile(fileName, [&] { GridAt(level).Read(nodes, -Infinity, {ThreadCount(), {}}, image); });
  return image;
} catch (const FileError& error) {
  throw Error("Cannot read '" + error.file + "': " + error.what());
}

vtkSmartPointer<vtkImageData> RasterLevels::CutOverview(const Box& nodes) const {
  auto image = vtkSmartPointer<vtkImageData>::New();
  image->ShallowCopy(overview);
  image->Crop(ToExtent(nodes).data());
  return image;
}

vtkImageData* RasterLevels::Overview(const Execution& execution) {
  if (!overview && !abandoned) {
    auto image = vtkSmartPointer<vtkImageData>::New();
    RasterGrid& grid = GridAt(top);
    abandoned = !grid.Read(grid.GetPlacement().Samples(), -Infinity, execution, image);
    overview = abandoned ? nullptr : image;
  }
  if (abandoned) {
    throw Error("the scan for an overview was aborted. Use File > Reload Files to start again.");
  }
  return overview;
}

void RasterLevels::StandIn(const Execution& execution, vtkImageData* output) {
  output->ShallowCopy(Overview(execution));
  const Box nodes = *BoxOf(output);
  const Box whole = ShapeOf(0).nodes;
  double origin[3];
  output->TransformIndexToPhysicalPoint(static_cast<int>(nodes.columns.end), 0, 0, origin);
  output->SetOrigin(origin);
  SetBox(output, nodes.Moved(-nodes.columns.end, 0));

  const vtkNew<vtkStringArray> notes;
  if (vtkAbstractArray* known = output->GetFieldData()->GetAbstractArray(names::ReaderNotes)) {
    notes->DeepCopy(known);
  }
  notes->SetName(names::ReaderNotes);
  notes->InsertNextValue("This is an overview of a grid of " +
                         std::to_string(whole.columns.Size()) + " by " +
                         std::to_string(whole.rows.Size()) + " nodes. Filters get all of them.");
  output->GetFieldData()->AddArray(notes);
}

} // namespace hillshade::io
