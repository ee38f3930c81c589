#include "vtkHillshadeLayer.h"

#include "Bridge/AllRanksPipeline.h"
#include "Bridge/Shading.h"
#include "Core/LayerImage.h"

#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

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

} // namespace

vtkStandardNewMacro(vtkHillshadeLayer);

vtkHillshadeLayer::vtkHillshadeLayer() {
  this->Shading->layers.emplace();
  this->Shading->settings.light.style = Style::Grdimage;
  this->Shading->settings.light.contrast = Contrast::Stretched;
}

void vtkHillshadeLayer::SetLayer(int layer) {
  this->Shading->layers->layer = layer;
  this->Modified();
}

void vtkHillshadeLayer::SetAxis(int axis) {
  this->Shading->layers->axis = axis;
  this->Modified();
}

void vtkHillshadeLayer::SetFit(int fit) {
  this->Shading->layers->fitEachLayer = fit != 0;
  this->Modified();
}

void vtkHillshadeLayer::AddRegionBound(double bound) {
  this->Region.push_back(bound);
  this->Modified();
}

void vtkHillshadeLayer::ClearRegion() {
  this->Region.clear();
  this->Modified();
}

void vtkHillshadeLayer::Assess() {
  this->UpdateInformation();
  this->Superclass::Assess();
}

vtkExecutive* vtkHillshadeLayer::CreateDefaultExecutive() {
  return NewAllRanksPipeline();
}

int vtkHillshadeLayer::FillInputPortInformation(int, vtkInformation* port) {
  port->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  return 1;
}

int vtkHillshadeLayer::FillOutputPortInformation(int, vtkInformation* port) {
  port->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkHillshadeLayer::RequestDataObject(vtkInformation*, vtkInformationVector**,
                                         vtkInformationVector*) {
  return 1; // the executive makes the type that the port names
}

void vtkHillshadeLayer::RequestWholeLayer() {
  vtkInformation* input = this->GetInputInformation(0, 0);
  input->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
  input->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), 0);
}

int vtkHillshadeLayer::RequestInformation(vtkInformation*, vtkInformationVector**,
                                          vtkInformationVector* outputs) {
  vtkInformation* output = outputs->GetInformationObject(0);
  output->Remove(CAN_PRODUCE_SUB_EXTENT());
  output->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  const vtkNew<vtkImageData> image;
  this->Fault.clear();
  try {
    this->LayerRange[1] = this->Shading->InputAsCube().LayerCount(this->Shading->layers->axis) - 1;
    // The pipeline wants the image's extent now, and only the data tells where Region falls.
    this->RequestWholeLayer();
    const CubeFit& fit = this->Shading->Fit();
    if (!fit.lattice) {
      throw Error(
          "Hillshade Layer needs an image or a rectilinear grid, with heights in an array. If "
          "the input comes from ParaView's NetCDF reader, turn off its Spherical Coordinates "
          "option; for any other surface use the Hillshade filter.");
    }
    Shape(image, PlanLayerImage(*fit.lattice, this->Region, this->MaxPixels), fit.placement.frame,
          fit.placement.level);
  } catch (const std::exception& error) {
    this->Fault = error.what();
  }
  output->Set(Pipeline::WHOLE_EXTENT(), image->GetExtent(), 6);
  image->CopyInformationToPipeline(output);
  return 1;
}

int vtkHillshadeLayer::RequestUpdateExtent(vtkInformation*, vtkInformationVector**,
                                           vtkInformationVector*) {
  this->RequestWholeLayer();
  const std::string fault = this->Shading->RequestLayerOrLeast();
  this->Fault = this->Fault.empty() ? fault : this->Fault;
  return 1;
}

bool vtkHillshadeLayer::Shade(vtkDataObject* output) {
  if (!this->Fault.empty()) {
    throw Error(this->Fault);
  }
  const Terrain& terrain = *this->Shading->Prepare();
  if (terrain.Parts().empty()) {
    throw Error("The input gave no data for this layer.");
  }
  const Part& part = terrain.Parts().front();
  const Lighting* lighting = this->Shading->Illuminate(terrain, this->ExecutionFor(0, 0.9));
  if (!lighting) {
    return false;
  }
  this->LayerCoordinate = DescribeLayer(part.block);
  this->FittedRange[0] = this->Shading->FittedRange().low;
  this->FittedRange[1] = this->Shading->FittedRange().high;
  if (this->GetOutputInformation(0)->Get(Pipeline::UPDATE_PIECE_NUMBER()) > 0) {
    return true;
  }

  auto* image = vtkImageData::SafeDownCast(output);
  const Placement& placement = part.block.placement;
  const LayerImage plan = PlanLayerImage(*part.block.grid, this->Region, this->MaxPixels);
  Shape(image, plan, placement.frame, this->Shading->CommonLevel().value_or(placement.level));
  image->GetFieldData()->ShallowCopy(part.block.source->GetFieldData());

  const char* name = part.block.elevation.name.c_str();
  void* values =
      this->AddArray(image, name, part.surface.grid.heights.IsWide() ? VTK_DOUBLE : VTK_FLOAT, 1);
  image->GetPointData()->SetActiveScalars(name);
  Canvas canvas = this->AddCanvas(image);
  canvas.heights = values;
  const Paint paint = this->Shading->PaintFor(terrain, part, this->Shading->FittedRange());
  // The legend needs the values that it maps.
  if (paint.values && !paint.values.HoldsColors()) {
    auto* colored = static_cast<double*>(
        this->AddArray(image, this->Shading->colors.name.c_str(), VTK_DOUBLE, 1));
    for (Index row = 0; row < plan.window.rows.Size(); ++row) {
      for (Index column = 0; column < plan.window.columns.Size(); ++column) {
        *colored++ = paint.values.At(plan.window.columns[column], plan.window.rows[row]);
      }
    }
  }
  return BakeGrid(part.surface, paint, lighting->On(part), plan.window, canvas,
                  this->ExecutionFor(0, 1));
}
