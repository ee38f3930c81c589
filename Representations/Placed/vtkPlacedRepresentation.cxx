#include "vtkPlacedRepresentation.h"

#include "Bridge/Ranks/AllRanksPipeline.h"
#include "Representations/Placed/FeatureDrawing.h"

#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkIntArray.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkPVDataRepresentationPipeline.h>
#include <vtkPVRenderView.h>
#include <vtkRenderer.h>

using namespace hillshade;

namespace {

/// As a Scene does, the features go into the view's cache of time steps inside an empty dataset, so
/// that they are never sent to a client.
class FeaturesArray : public vtkIntArray {
public:
  static FeaturesArray* New() { VTK_STANDARD_NEW_BODY(FeaturesArray); }
  vtkSmartPointer<vtkPolyData> features;
  PlacedOn placed;
};

} // namespace

struct vtkPlacedRepresentation::Internals {
  FeatureDrawing drawing;
  FeatureStyle style;
  bool showsLabels = true;
  vtkNew<vtkPolyData> piece;
};

vtkStandardNewMacro(vtkPlacedRepresentation);

vtkPlacedRepresentation::vtkPlacedRepresentation() : Internal(std::make_unique<Internals>()) {
  this->SetExecutive(vtkNew<AllRanksPipeline<vtkPVDataRepresentationPipeline>>());
}

vtkPlacedRepresentation::~vtkPlacedRepresentation() = default;

void vtkPlacedRepresentation::SetColorArray(int, int, int, int association, const char* name) {
  this->Internal->style.colorArray = ArrayChoice::FromProperty(association, name);
}

void vtkPlacedRepresentation::SetLookupTable(vtkScalarsToColors* map) {
  this->Internal->style.map = map;
}

void vtkPlacedRepresentation::SetMapScalars(bool maps) {
  this->Internal->style.mapsScalars = maps;
}

void vtkPlacedRepresentation::SetSolidColor(double red, double green, double blue) {
  this->Internal->style.color = {red, green, blue};
}

void vtkPlacedRepresentation::SetOpacity(double opacity) {
  this->Internal->style.opacity = opacity;
}

void vtkPlacedRepresentation::SetFillOpacity(double opacity) {
  this->Internal->style.fillOpacity = opacity;
}

void vtkPlacedRepresentation::SetLineWidth(double width) {
  this->Internal->style.lineWidth = width;
}

void vtkPlacedRepresentation::SetPointSize(double size) {
  this->Internal->style.pointSize = size;
}

void vtkPlacedRepresentation::SetMarker(int shape) {
  this->Internal->style.marker = shape;
}

void vtkPlacedRepresentation::SetShowLabels(bool show) {
  this->Internal->showsLabels = show;
}

void vtkPlacedRepresentation::SetLabelArray(const char* name) {
  this->Internal->style.labelArray = name ? name : "";
}

void vtkPlacedRepresentation::SetLabelColor(double red, double green, double blue) {
  this->Internal->drawing.Font()->SetColor(red, green, blue);
}

void vtkPlacedRepresentation::SetLabelFontFamily(int family) {
  this->Internal->drawing.Font()->SetFontFamily(family);
}

void vtkPlacedRepresentation::SetLabelFontFile(const char* path) {
  this->Internal->drawing.Font()->SetFontFile(path);
}

void vtkPlacedRepresentation::SetLabelFontSize(int size) {
  constexpr int largest = 200;
  this->Internal->drawing.Font()->SetFontSize(std::clamp(size, 1, largest));
}

void vtkPlacedRepresentation::SetLabelBold(bool bold) {
  this->Internal->drawing.Font()->SetBold(bold);
}

void vtkPlacedRepresentation::SetLabelItalic(bool italic) {
  this->Internal->drawing.Font()->SetItalic(italic);
}

void vtkPlacedRepresentation::SetVisibility(bool visible) {
  this->Superclass::SetVisibility(visible);
  for (vtkProp* prop : this->Internal->drawing.Props()) {
    prop->SetVisibility(visible);
  }
}

bool vtkPlacedRepresentation::AddToView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  for (vtkProp* prop : this->Internal->drawing.Props()) {
    renderView->GetRenderer()->AddViewProp(prop);
  }
  return this->Superclass::AddToView(view);
}

bool vtkPlacedRepresentation::RemoveFromView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  for (vtkProp* prop : this->Internal->drawing.Props()) {
    renderView->GetRenderer()->RemoveViewProp(prop);
  }
  return this->Superclass::RemoveFromView(view);
}

int vtkPlacedRepresentation::FillInputPortInformation(int, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkPolyData");
  info->Set(INPUT_IS_OPTIONAL(), 1); // a client has no input
  return 1;
}

int vtkPlacedRepresentation::RequestData(vtkInformation* request, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  vtkPolyData* piece = this->Internal->piece;
  piece->Initialize();
  piece->Modified();
  if (HasInput(this)) {
    const vtkNew<FeaturesArray> array;
    array->SetName("Features");
    array->features = FeaturesOfAllRanks(vtkPolyData::GetData(inputs[0]));
    array->placed = PlacedOn::Of(array->features);
    piece->GetFieldData()->AddArray(array);
  }
  return this->Superclass::RequestData(request, inputs, outputs);
}

void vtkPlacedRepresentation::Follow(vtkInformation* viewInfo) {
  Internals& self = *this->Internal;
  vtkDataObject* piece = vtkPVView::GetPiece(viewInfo, this);
  auto* held =
      piece ? dynamic_cast<FeaturesArray*>(piece->GetFieldData()->GetAbstractArray(0)) : nullptr;
  const Stance stance = held ? Stance::Of(this, viewInfo, held->placed) : Stance();
  self.drawing.SetFeatures(held ? held->features.Get() : nullptr, held ? held->placed : PlacedOn(),
                           stance);
  double bounds[6];
  self.drawing.Bounds().GetBounds(bounds);
  const vtkNew<vtkMatrix4x4> transform;
  transform->DeepCopy(stance.transform.data());
  vtkPVRenderView::SetGeometryBounds(viewInfo, this, bounds, transform);
}

int vtkPlacedRepresentation::ProcessViewRequest(vtkInformationRequestKey* request,
                                                vtkInformation* inInfo,
                                                vtkInformation* outInfo) try {
  if (!this->Superclass::ProcessViewRequest(request, inInfo, outInfo)) {
    return 0;
  }
  Internals& self = *this->Internal;
  if (request == vtkPVView::REQUEST_UPDATE()) {
    vtkPVView::SetPiece(inInfo, this, self.piece);
    vtkPVRenderView::SetRequiresDistributedRendering(inInfo, this, true);
    this->Follow(inInfo);
  } else if (request == vtkPVView::REQUEST_UPDATE_LOD()) {
    vtkPVRenderView::SetRequiresDistributedRenderingLOD(inInfo, this, true);
  } else if (request == vtkPVView::REQUEST_RENDER()) {
    FeatureStyle style = self.style;
    style.labelArray = self.showsLabels ? style.labelArray : "";
    self.drawing.SetStyle(style);
  }
  return 1;
} catch (const std::exception& error) {
  vtkErrorMacro(<< error.what());
  return 1;
}
