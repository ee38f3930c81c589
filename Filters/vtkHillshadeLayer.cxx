#include "vtkHillshadeLayer.h"

#include "Bridge/Data/Lattice.h"
#include "Bridge/Pipeline/Ghosts.h"
#include "Bridge/Ranks/Cluster.h"
#include "Bridge/Ranks/Redistribute.h"
#include "Bridge/Shade/Shading.h"
#include "Core/Grid/LayerImage.h"

#include <vtkCellData.h>
#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkStructuredGrid.h>

using namespace hillshade;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

void Shape(vtkImageData* image, const LayerImage& plan, const MeshFrame& frame, double level) {
  const int east = frame.EastAxis();
  const int north = frame.NorthAxis();
  int size[3] = {1, 1, 1};
  double origin[3] = {level, level, level};
  double spacing[3] = {1, 1, 1};
  double direction[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  size[east] = static_cast<int>(plan.window.columns.Size());
  size[north] = static_cast<int>(plan.window.rows.Size());
  for (int onMap = 0; onMap < 2; ++onMap) {
    const int world = onMap == 0 ? east : north;
    origin[world] = plan.origin[onMap];
    spacing[world] = plan.spacing[onMap];
    direction[world][east] = plan.alongRow[onMap];
    direction[world][north] = plan.alongColumn[onMap];
  }
  image->SetDimensions(size);
  image->SetOrigin(origin);
  image->SetSpacing(spacing);
  image->SetDirectionMatrix(&direction[0][0]);
}

/// Every layer of a curvilinear cube is output with the same extent.
Box FirstLayerOf(Box nodes, const Shading& shading) {
  if (shading.input.AsCube().IsVolume()) {
    nodes[shading.settings.layers.axis] = {0, 1};
  }
  return nodes;
}

} // namespace

vtkStandardNewMacro(vtkHillshadeLayer);

vtkHillshadeLayer::vtkHillshadeLayer() : Superclass(Accepts::Cubes) {
  this->SetNumberOfInputPorts(2);
}

DataSummary vtkHillshadeLayer::Examine() {
  this->UpdateInformation();
  this->Shading->input.FetchLayer();
  return hillshade::Summarize(*this->Shading,
                              this->Shading->coloring.Prepare(this->Shading->input));
}

int vtkHillshadeLayer::FillInputPortInformation(int index, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), index == DrapePort ? "vtkDataObject" : "vtkDataSet");
  port->Set(INPUT_IS_OPTIONAL(), index == DrapePort ? 1 : 0);
  return 1;
}

int vtkHillshadeLayer::FillOutputPortInformation(int, vtkInformation* port) {
  port->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkDataSet");
  return 1;
}

int vtkHillshadeLayer::RequestDataObject(vtkInformation*, vtkInformationVector**,
                                         vtkInformationVector* outputs) {
  vtkSmartPointer<vtkDataSet> wanted = vtkSmartPointer<vtkImageData>::New();
  if (vtkStructuredGrid::SafeDownCast(this->GetInputDataObject(0, 0))) {
    wanted = vtkSmartPointer<vtkStructuredGrid>::New();
  }
  vtkDataObject* held = vtkDataObject::GetData(outputs);
  if (!held || !held->IsA(wanted->GetClassName())) {
    outputs->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(), wanted);
  }
  return 1;
}

void vtkHillshadeLayer::RequestOwnPiece() {
  vtkInformation* input = this->GetInputInformation(0, 0);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), ThisRank());
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), RankCount());
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
             RankCount() > 1 ? this->Shading->input.NeighborLevels() : 0);
}

int vtkHillshadeLayer::RequestInformation(vtkInformation*, vtkInformationVector**,
                                          vtkInformationVector* outputs) {
  vtkInformation* output = outputs->GetInformationObject(0);
  PassDrapeTimes(this);
  output->Remove(CAN_PRODUCE_SUB_EXTENT());
  output->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  const vtkNew<vtkImageData> image;
  this->Fault.clear();
  try {
    this->LayerRange[1] =
        this->Shading->input.AsCube().LayerCount(this->Shading->settings.layers.axis) - 1;
    // The pipeline wants the image's extent now, and only the data tells where Region falls.
    this->RequestOwnPiece();
    this->Shading->input.AsCube().RequireAgreement();
    const LayerSource& layers = this->Shading->input.SurveyLayers();
    if (vtkStructuredGrid::GetData(output)) {
      SetWholeBox(output, FirstLayerOf(this->Shading->input.AsCube().Nodes(), *this->Shading));
      return 1;
    }
    if (!layers.Lattice()) {
      throw Error("Hillshade Layer needs a grid, with heights in an array. For any other surface "
                  "use the Hillshade filter.");
    }
    Shape(image, PlanLayerImage(*layers.Lattice(), this->Shading->settings.image),
          layers.Orientation().frame, layers.Orientation().level);
  } catch (const std::exception& error) {
    this->Fault = error.what();
  }
  output->Set(Pipeline::WHOLE_EXTENT(), image->GetExtent(), 6);
  image->CopyInformationToPipeline(output);
  return 1;
}

int vtkHillshadeLayer::RequestUpdateExtent(vtkInformation*, vtkInformationVector**,
                                           vtkInformationVector*) {
  this->RequestOwnPiece();
  const std::string fault = this->Shading->input.RequestLayerOrLeast();
  RequestDrape(this);
  this->Fault = this->Fault.empty() ? fault : this->Fault;
  return 1;
}

bool vtkHillshadeLayer::Shade(vtkDataObject* output) {
  if (!this->Fault.empty()) {
    throw Error(this->Fault);
  }
  const ColoredTerrain subject = this->Shading->coloring.Prepare(this->Shading->input);
  const Terrain& terrain = *subject.terrain;
  auto* curved = vtkStructuredGrid::SafeDownCast(output);
  const auto place = LayerPlace::Of(terrain);
  if (curved ? !OnAnyRank(!terrain.Parts().empty()) : !place) {
    throw Error("The input gave no data for this layer.");
  }
  if (place) {
    this->Shading->input.AsCube().RequireWhole(*place);
  }
  const Lighting* lighting = this->Shading->Illuminate(terrain, this->ExecutionFor(0, 0.9));
  if (!lighting) {
    return false;
  }
  const Part* part = terrain.Parts().empty() ? nullptr : &terrain.Parts().front();
  this->LayerCoordinate = FirstText(part ? DescribeLayer(part->block) : "");
  if (curved) {
    return this->ShadeCurved(subject, *lighting, curved);
  }

  auto* image = vtkImageData::SafeDownCast(output);
  const MeshFrame& frame = place->orientation.frame;
  const LayerImage plan = PlanLayerImage(place->lattice, this->Shading->settings.image);
  Shape(image, plan, frame, this->Shading->input.CommonLevel().value_or(place->orientation.level));
  if (part) {
    image->GetFieldData()->ShallowCopy(part->block.source->GetFieldData());
  }
  const Share share(*BoxOf(image), this->GetOutputInformation(0));
  if (RankCount() == 1 && share.owned == *BoxOf(image)) {
    return this->Bake(subject, lighting->On(*part), plan.window, image);
  }

  // A region, or a reader's own cut, may put this rank's pixels over another's nodes.
  const vtkNew<vtkImageData> made;
  Box held;
  bool finished = true;
  OnAllRanks([&] {
    if (part) {
      const LayerPart mine = PartOf(plan, place->firstNode, OwnedNodes(part->block));
      held = mine.pixels;
      made->SetDimensions(static_cast<int>(held.columns.Size()), static_cast<int>(held.rows.Size()),
                          1);
      finished = held.Empty() || this->Bake(subject, lighting->On(*part), mine.window, made);
    }
  });
  if (OnAnyRank(!finished)) {
    return false;
  }
  SetBox(image, share.held);
  Redistribute(made->GetPointData(), held, image->GetPointData(),
               {share.held[frame.EastAxis()], share.held[frame.NorthAxis()]});
  share.MarkGhosts(image);
  return true;
}

bool vtkHillshadeLayer::ShadeCurved(const ColoredTerrain& subject, const Lighting& lighting,
                                    vtkStructuredGrid* output) {
  bool finished = true;
  OnAllRanks([&] {
    for (const Part& part : subject.terrain->Parts()) {
      vtkDataSet* nodes = part.block.nodes;
      const vtkNew<vtkPoints> points;
      points->SetData(PointsOf(nodes));
      SetBox(output, FirstLayerOf(*BoxOf(nodes), *this->Shading));
      output->SetPoints(points);
      output->GetPointData()->ShallowCopy(nodes->GetPointData());
      output->GetCellData()->ShallowCopy(nodes->GetCellData());
      output->GetFieldData()->ShallowCopy(nodes->GetFieldData());
      finished = this->BakePart(subject, part, lighting.On(part), output, this->ExecutionFor(0, 1));
    }
  });
  return !OnAnyRank(!finished);
}

bool vtkHillshadeLayer::Bake(const ColoredTerrain& subject, const Light& light,
                             const Window& window, vtkDataSet* image) {
  const Part& part = subject.terrain->Parts().front();
  const char* name = part.block.elevation.name.c_str();
  void* values =
      this->AddArray(image, name, part.surface.grid.heights.IsWide() ? VTK_DOUBLE : VTK_FLOAT, 1);
  image->GetPointData()->SetActiveScalars(name);
  Canvas canvas = this->AddCanvas(image);
  canvas.heights = values;
  const Paint paint = this->Shading->coloring.PaintFor(subject, part);
  // The legend needs the values that it maps.
  const std::string& mapped =
      subject.derived ? subject.derived->Name() : this->Shading->coloring.array.name;
  if (paint.values && !paint.values.HoldsColors() && mapped != name) {
    auto* colored = static_cast<double*>(this->AddArray(image, mapped.c_str(), VTK_DOUBLE, 1));
    for (Index row = 0; row < window.rows.Size(); ++row) {
      for (Index column = 0; column < window.columns.Size(); ++column) {
        *colored++ = paint.values.At(window.columns[column], window.rows[row]);
      }
    }
  }
  return BakeGrid(part.surface, paint, light, window, canvas, this->ExecutionFor(0, 1));
}
