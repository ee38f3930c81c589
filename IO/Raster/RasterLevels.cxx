#include "IO/Raster/RasterLevels.h"

#include "Bridge/Data/Arrays.h"
#include "Bridge/Data/Extents.h"
#include "Bridge/Data/FieldNames.h"
#include "Bridge/Pipeline/Upstream.h"
#include "IO/Lists/Part.h"

#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>

namespace hillshade::io {
namespace {

/// Every 2^`bits`-th node. Means would blend classes, and hide the voids that are not declared.
Lattice ThinningOf(const Box& nodes, int bits) {
  Placement whole;
  whole.size = {nodes.columns.Size(), nodes.rows.Size(), 1};
  return AscendingLattice(whole, 1 << bits, true);
}

/// Some nodes of such a thinned image.
vtkSmartPointer<vtkImageData> Thinned(vtkImageData* source, int bits, const Box& wanted) {
  const Box all = *BoxOf(source);
  const Lattice lattice = ThinningOf(all, bits);
  auto image = vtkSmartPointer<vtkImageData>::New();
  SetBox(image, wanted);
  double origin[3];
  source->TransformIndexToPhysicalPoint(static_cast<int>(lattice.first[0]),
                                        static_cast<int>(lattice.first[1]), 0, origin);
  const double* spacing = source->GetSpacing();
  image->SetOrigin(origin);
  image->SetSpacing(std::ldexp(spacing[0], bits), std::ldexp(spacing[1], bits), spacing[2]);
  image->SetDirectionMatrix(source->GetDirectionMatrix()->GetData());
  image->GetFieldData()->ShallowCopy(source->GetFieldData());
  for (int index = 0; index < source->GetPointData()->GetNumberOfArrays(); ++index) {
    vtkDataArray* from = source->GetPointData()->GetArray(index);
    const auto to = NewArray(from->GetName(), from->GetDataType(), from->GetNumberOfComponents(),
                             wanted.Size());
    const Index bytes = Index{from->GetDataTypeSize()} * from->GetNumberOfComponents();
    const auto* values = static_cast<const std::byte*>(from->GetVoidPointer(0));
    auto* next = static_cast<std::byte*>(to->GetVoidPointer(0));
    for (Index row = wanted.rows.begin; row < wanted.rows.end; ++row) {
      for (Index column = wanted.columns.begin; column < wanted.columns.end; ++column) {
        const Index node = all.At(lattice.Source(0, column), lattice.Source(1, row));
        next = std::copy_n(values + node * bytes, bytes, next);
      }
    }
    image->GetPointData()->AddArray(to);
  }
  image->GetPointData()->SetActiveAttribute(0, vtkDataSetAttributes::SCALARS);
  return image;
}

int FirstLevelWithin(const Box& nodes, Index most) {
  int level = 1;
  while (((nodes.columns.Last() >> level) + 1) * ((nodes.rows.Last() >> level) + 1) > most) {
    ++level;
  }
  return level;
}

} // namespace

std::shared_ptr<RasterLevels> RasterLevels::Of(std::shared_ptr<RasterGrid> grid, Opener open,
                                               std::string name, std::shared_ptr<std::mutex> turn) {
  const Box nodes = grid->GetPlacement().Samples();
  if (!grid->IsPlainMap() || nodes.Size() <= MostNodesHeld()) {
    return nullptr;
  }
  auto levels = std::make_shared<RasterLevels>();
  File& file = *(levels->file = std::make_shared<File>());
  // By default 2048 by 2048, which fills a screen.
  file.top = FirstLevelWithin(nodes, std::max<Index>(1024, MostNodesHeld() / 32));
  // A scan keeps so much that a screen of the next finer level shows only a small part of the file.
  file.kept = grid->Info().hasOverviews
                  ? file.top
                  : FirstLevelWithin(nodes, std::max<Index>(1024, MostNodesHeld() / 4));
  file.opener = std::move(open);
  file.name = std::move(name);
  file.turn = std::move(turn);
  file.full = std::move(grid);
  return levels;
}

std::shared_ptr<RasterLevels> RasterLevels::StepAt(double now) {
  std::weak_ptr<RasterLevels>& known = file->steps[file->full->StepFor(now)];
  std::shared_ptr<RasterLevels> step = known.lock();
  if (!step) {
    known = step = std::make_shared<RasterLevels>();
    step->file = file;
    step->time = now;
  }
  return step;
}

RasterGrid& RasterLevels::File::GridAt(int level) {
  if (level > 0 && !coarse[level]) {
    coarse[level] = opener(level);
  }
  return level > 0 ? *coarse[level] : *full;
}

LevelShape RasterLevels::ShapeOf(int level) {
  const Placement& full = file->full->GetPlacement();
  if (level == 0) {
    return {full.Samples()};
  }
  const std::lock_guard lock(*file->turn);
  Placement own = file->GridAt(std::min(level, file->kept)).GetPlacement();
  if (level > file->kept) {
    own = PlacementOf(ThinningOf(own.Samples(), level - file->kept), own);
  }
  // Counted from 0, so that the steps keep their digits.
  Placement fromZero;
  fromZero.steps = full.steps;
  return {own.Samples(),
          full.SampleAt(own.origin),
          {fromZero.SampleAt(own.steps[0])[0], fromZero.SampleAt(own.steps[1])[1]}};
}

vtkSmartPointer<vtkImageData> RasterLevels::ReadFile(int level, const Box& nodes,
                                                     const Execution& execution) {
  const std::lock_guard lock(*file->turn);
  auto image = vtkSmartPointer<vtkImageData>::New();
  return file->GridAt(level).Read(nodes, time, execution, image) ? image : nullptr;
}

vtkSmartPointer<vtkImageData> RasterLevels::Read(int level, const Box& nodes,
                                                 const Execution& execution) try {
  if (level >= file->kept) {
    Overview(execution);
    return Thinned(held, level - file->kept, nodes);
  }
  auto image = OnFile(file->name, [&] { return ReadFile(level, nodes, execution); });
  if (!image) {
    throw Error("The reading of '" + file->name + "' was aborted.");
  }
  return image;
} catch (const FileError& error) {
  throw Error("Cannot read '" + error.file + "': " + error.what());
}

vtkImageData* RasterLevels::Overview(const Execution& execution) {
  const std::lock_guard lock(scanning);
  if (!held && !file->abandoned) {
    held = ReadFile(file->kept, ShapeOf(file->kept).nodes, execution);
    file->abandoned = !held;
  }
  if (!held) {
    throw Error("the scan for an overview was aborted. Use File > Reload Files to start again.");
  }
  if (!overview) {
    const int bits = file->top - file->kept;
    overview = bits == 0 ? held : Thinned(held, bits, ShapeOf(file->top).nodes);
    if (auto* key = vtkDataObject::DATA_TIME_STEP(); held->GetInformation()->Has(key)) {
      overview->GetInformation()->Set(key, held->GetInformation()->Get(key));
    }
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
