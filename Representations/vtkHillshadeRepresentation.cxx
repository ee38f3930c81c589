#include "vtkHillshadeRepresentation.h"

#include "Bridge/Data/Extents.h"
#include "Bridge/Data/TopSurfaces.h"
#include "Bridge/Pipeline/Ghosts.h"
#include "Bridge/Pipeline/LevelSource.h"
#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Bridge/Ranks/Cluster.h"
#include "Core/Drape/Interpolation.h"
#include "Representations/RepresentationInternals.h"
#include "Representations/Scene/DerivedFieldStandIn.h"
#include "Representations/Scene/ScaledViewLights.h"
#include "Representations/Scene/StockParts.h"

#include <vtkInformation.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkPVDataRepresentationPipeline.h>
#include <vtkPVRenderView.h>
#include <vtkRenderer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace hillshade;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkStandardNewMacro(vtkHillshadeRepresentation);

vtkHillshadeRepresentation::vtkHillshadeRepresentation()
    : Internal(std::make_unique<Internals>(this)) {
  this->SetNumberOfInputPorts(2);
  this->SetExecutive(vtkNew<AllRanksPipeline<vtkPVDataRepresentationPipeline>>());
}

vtkHillshadeRepresentation::~vtkHillshadeRepresentation() = default;

void vtkHillshadeRepresentation::PrintSelf(ostream& stream, vtkIndent indent) {
  this->Superclass::PrintSelf(stream, indent);
  this->Internal->shading.Print(stream, indent);
}

const double* vtkHillshadeRepresentation::GetSunInUse() {
  return this->Internal->shading.InUse().sun.data();
}

const double* vtkHillshadeRepresentation::GetSunLocationInUse() {
  return this->Internal->shading.InUse().location.data();
}

const Scene* vtkHillshadeRepresentation::GetScene() const {
  return this->Internal->drawing.GetScene().get();
}

int vtkHillshadeRepresentation::GetGeometry() const {
  return static_cast<int>(this->Internal->drawing.GetStyle().geometry);
}

double vtkHillshadeRepresentation::GetExaggeration() const {
  return this->Internal->shading.settings.light.verticalExaggeration;
}

vtkMatrix4x4* vtkHillshadeRepresentation::GetTransform() const {
  return this->Internal->drawing.Props().front()->GetMatrix();
}

void vtkHillshadeRepresentation::SetVisibility(bool visible) {
  this->Superclass::SetVisibility(visible);
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetVisibility(visible);
  }
}

bool vtkHillshadeRepresentation::AddToView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  CompensateLights(renderView->GetRenderer());
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    renderView->GetRenderer()->AddViewProp(prop);
    renderView->RegisterPropForHardwareSelection(this, prop);
  }
  return this->Superclass::AddToView(view);
}

bool vtkHillshadeRepresentation::RemoveFromView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    renderView->GetRenderer()->RemoveViewProp(prop);
    renderView->UnRegisterPropForHardwareSelection(this, prop);
  }
  return this->Superclass::RemoveFromView(view);
}

int vtkHillshadeRepresentation::FillInputPortInformation(int, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  info->Set(INPUT_IS_OPTIONAL(), 1); // a client has no input
  return 1;
}

void vtkHillshadeRepresentation::Summarize() try {
  if (this->GetNumberOfInputConnections(0) > 0) {
    Internals& self = *this->Internal;
    this->GetInputAlgorithm()->UpdateInformation();
    self.shading.input.FetchLayer();
    const Alone alone(self.shading.input.IsLarge());
    this->DataSummary = hillshade::Summarize(self.shading, self.looks.Prepare()).ToText();
  }
} catch (const std::exception&) {
  this->DataSummary.clear(); // the next update reports the fault
}

int vtkHillshadeRepresentation::RequestUpdateExtent(vtkInformation* request,
                                                    vtkInformationVector** inputs,
                                                    vtkInformationVector* outputs) {
  this->Superclass::RequestUpdateExtent(request, inputs, outputs);
  if (this->GetNumberOfInputConnections(0) > 0) {
    Shading& shading = this->Internal->shading;
    vtkInformation* input = this->GetInputInformation();
    if (input->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1) {
      input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
                 shading.input.NeighborLevels() +
                     std::max(HasDrape(this) ? CubicTaps::Reach : 0, GhostLevelsForTiles(this)));
    }
    RequestDrape(this);
    this->Internal->layerFault = shading.input.RequestLayerOrLeast();
    this->LayerRange[1] = shading.input.AsCube().LayerCount(shading.settings.layers.axis) - 1;
  }
  return 1;
}

int vtkHillshadeRepresentation::RequestData(vtkInformation* request, vtkInformationVector** inputs,
                                            vtkInformationVector* outputs) {
  Internals& self = *this->Internal;
  self.piece->Initialize();
  self.piece->Modified();
  self.lastFault.clear();
  try {
    InputVerdict::Require(this);
    const Alone alone(self.shading.input.IsLarge());
    if (!self.layerFault.empty()) {
      throw Error(self.layerFault);
    }
    if (this->GetNumberOfInputConnections(0) > 0) {
      Scene scene;
      static_cast<ColoredTerrain&>(scene) = self.looks.Prepare();
      scene.levels = self.shading.input.Levels();
      scene.shading = &self.shading;
      scene.flatIndices = FlatIndicesOf(this->GetInputDataObject(0, 0));
      const auto datasets = DatasetsOf(this->GetInputDataObject(0, 0));
      scene.ownsTopSurfaces = std::none_of(datasets.begin(), datasets.end(), IsTopSurface);
      if (self.shading.input.AsCube().IsVolume()) {
        scene.cube = WholeBox(this->GetInputInformation());
      }
      if (scene.terrain->GetSelection().slice) {
        scene.level = self.shading.input.CommonLevel();
      }
      AttachScene(std::move(scene), self.piece);
    }
  } catch (const std::exception& error) {
    this->Report(error.what());
  }
  return this->Superclass::RequestData(request, inputs, outputs);
}

void vtkHillshadeRepresentation::Report(const std::string& fault) {
  // A fault in the settings would otherwise be repeated for every frame.
  if (std::exchange(this->Internal->lastFault, fault) != fault) {
    vtkErrorMacro(<< fault);
  }
}

void vtkHillshadeRepresentation::UpdateGeometry(vtkInformation* viewInfo) {
  Internals& self = *this->Internal;
  const auto scene = SceneOf(vtkPVView::GetPiece(viewInfo, this));
  self.globe.reset();
  self.drawing.SetScene(scene);
  self.shading.settings.Validate();
  if (!scene) {
    return;
  }
  const Terrain& terrain = *scene->terrain;
  const Survey& survey = terrain.GetSurvey();
  const Geometry geometry = self.drawing.GetStyle().geometry;
  if (geometry == Geometry::Globe) {
    self.globe = GlobeFor(*scene);
  }
  const double lift = (self.globe ? survey.ground.metersPerHeight : survey.ground.Lift()) *
                      self.shading.settings.light.verticalExaggeration;
  // In Relief, the display's own scale counts as exaggeration.
  Point3 scale = {1, 1, 1};
  if (geometry == Geometry::Relief) {
    self.drawing.Props().front()->GetScale(scale.data());
  }
  self.looks.Update(*scene, scale);
  self.drawing.SetStyle(&DrawStyle::stage, StageFor(*scene, self.drawing.GetStyle(), self.globe,
                                                    lift, self.looks.live));
  self.drawing.SetLift(geometry != Geometry::Flat ? std::optional(lift) : std::nullopt);

  this->FittedRange[0] = scene->fittedRange.low;
  this->FittedRange[1] = scene->fittedRange.high;
  if (!terrain.Parts().empty()) {
    this->LayerCoordinate = DescribeLayer(terrain.Parts().front().block);
  }
}

const char* vtkHillshadeRepresentation::GetInUse() {
  Internals& self = *this->Internal;
  this->InUse = self.drawing.GetScene() ? self.shading.InUse().words : "";
  if (const MapAxes& axes = self.shading.input.Axes();
      self.drawing.GetScene() && axes.IsSection() && this->CorrectAspect) {
    this->InUse += (this->InUse.empty() ? "" : ", ") +
                   axes.DescribeExaggeration(axes.ViewScale(this->SectionExaggeration));
  }
  if (const auto& scene = self.drawing.GetScene(); scene && scene->levels) {
    this->InUse += ", read at the level in view, with ranges from an overview at 1:" +
                   std::to_string(1 << scene->levels->TopLevel());
  }
  return this->InUse.c_str();
}

int vtkHillshadeRepresentation::GetIsSection() {
  return this->Internal->shading.input.Axes().IsSection() ? 1 : 0;
}

const char* vtkHillshadeRepresentation::GetMapAxes() {
  const Internals& self = *this->Internal;
  const MapAxes& axes = self.shading.input.Axes();
  this->Axes = (self.globe ? axes.On(*self.globe) : axes).ToText();
  return this->Axes.c_str();
}

vtkDoubleArray* vtkHillshadeRepresentation::GetColorQuantiles() {
  return this->Internal->shading.coloring.Quantiles();
}

vtkDataObject* vtkHillshadeRepresentation::GetRenderedDataObject(int port) {
  Internals& self = *this->Internal;
  const auto& scene = self.drawing.GetScene();
  if (!scene || !scene->derived || scene->derived->Name().empty()) {
    return this->Superclass::GetRenderedDataObject(port);
  }
  return self.standIn = StandInFor(*scene->derived, self.drawing.DataBounds());
}

int vtkHillshadeRepresentation::ProcessViewRequest(vtkInformationRequestKey* request,
                                                   vtkInformation* inInfo,
                                                   vtkInformation* outInfo) try {
  if (!this->Superclass::ProcessViewRequest(request, inInfo, outInfo)) {
    return 0;
  }
  Internals& self = *this->Internal;
  const Alone alone(self.shading.input.IsLarge());
  if (request == vtkPVView::REQUEST_UPDATE()) {
    UpdateStockParts(this, inInfo);
    vtkPVView::SetPiece(inInfo, this, self.piece);
    this->UpdateGeometry(inInfo);
    double bounds[6];
    self.drawing.DataBounds().GetBounds(bounds);
    vtkPVRenderView::SetGeometryBounds(inInfo, this, bounds,
                                       self.drawing.Props().front()->GetMatrix());
    vtkPVRenderView::SetRequiresDistributedRendering(inInfo, this, true);
    vtkPVRenderView::SetOrderedCompositingConfiguration(
        inInfo, this, vtkPVRenderView::USE_BOUNDS_FOR_REDISTRIBUTION);
    outInfo->Set(vtkPVRenderView::NEED_ORDERED_COMPOSITING(), self.drawing.GetStyle().opacity < 1);
  } else if (request == vtkPVView::REQUEST_UPDATE_LOD()) {
    vtkPVRenderView::SetRequiresDistributedRenderingLOD(inInfo, this, true);
  } else if (request == vtkPVView::REQUEST_RENDER() && self.drawing.GetScene()) {
    self.drawing.SetLooks(
        [&](const Part& part) { return self.looks.Of(*self.drawing.GetScene(), part); });
  }
  return 1;
} catch (const std::exception& error) {
  this->Internal->drawing.SetScene(nullptr);
  this->Report(error.what());
  return 1;
}
