#include "vtkMapFurnitureRepresentation.h"

#include "Bridge/Furniture/ShownMap.h"
#include "Core/Furniture/Furniture.h"
#include "Representations/Furniture/SketchPainting.h"

#include <vtkContext2D.h>
#include <vtkContextActor.h>
#include <vtkContextItem.h>
#include <vtkContextScene.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPVRenderView.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkTextProperty.h>
#include <vtkWeakPointer.h>

using namespace hillshade;

namespace {

/// Lays the furniture out while it is drawn, when the camera is final.
class FurnitureItem : public vtkContextItem {
public:
  static FurnitureItem* New() { VTK_STANDARD_NEW_BODY(FurnitureItem); }

  bool Paint(vtkContext2D* context) override {
    const std::optional<ViewedMap> map = shown.SeenIn(renderer);
    if (!map) {
      return true;
    }
    vtkRenderWindow* window = renderer->GetRenderWindow();
    const int* tiles = window->GetTileScale();
    Sketch sketch;
    sketch.em = font->GetFontSize() * window->GetDPI() / 72.0 * std::max(tiles[0], tiles[1]);
    AddScaleBar(*map, scaleBar, sketch);
    AddNorthArrow(*map, northArrow, sketch);
    AddTicks(*map, ticks, sketch);

    const Point2& size = map->Size();
    const double* tile = window->GetTileViewport();
    context->ApplyTextProp(font);
    PaintSketch(sketch, ink, {tile[0] * size[0], tile[1] * size[1]},
                {size[0] / tiles[0], size[1] / tiles[1]}, context);
    return true;
  }

  /// The one that draws the terrain.
  vtkWeakPointer<vtkRenderer> renderer;
  ShownMap shown;
  PictureCorner scaleBar = PictureCorner::LowerLeft;
  PictureCorner northArrow = PictureCorner::UpperRight;
  TickUnit ticks = TickUnit::Degrees;
  Point3 ink{};
  vtkNew<vtkTextProperty> font;
};

} // namespace

struct vtkMapFurnitureRepresentation::Internals {
  vtkNew<vtkContextActor> actor;
  vtkNew<FurnitureItem> item;
};

vtkStandardNewMacro(vtkMapFurnitureRepresentation);

vtkMapFurnitureRepresentation::vtkMapFurnitureRepresentation()
    : Internal(std::make_unique<Internals>()) {
  this->Internal->actor->GetScene()->AddItem(this->Internal->item);
  this->Internal->actor->PickableOff();
}

vtkMapFurnitureRepresentation::~vtkMapFurnitureRepresentation() = default;

void vtkMapFurnitureRepresentation::SetTerrain(const char* axes, bool isLifted, double level) {
  ShownMap& shown = this->Internal->item->shown;
  shown = {MapAxes::FromText(axes ? axes : ""), isLifted, level, shown.toWorld};
}

void vtkMapFurnitureRepresentation::SetTerrainToWorld(const double matrix[16]) {
  std::copy_n(matrix, 16, this->Internal->item->shown.toWorld.begin());
}

void vtkMapFurnitureRepresentation::SetScaleBar(int corner) {
  this->Internal->item->scaleBar = static_cast<PictureCorner>(corner);
}

void vtkMapFurnitureRepresentation::SetNorthArrow(int corner) {
  this->Internal->item->northArrow = static_cast<PictureCorner>(corner);
}

void vtkMapFurnitureRepresentation::SetTicks(int unit) {
  this->Internal->item->ticks = static_cast<TickUnit>(unit);
}

void vtkMapFurnitureRepresentation::SetColor(double red, double green, double blue) {
  this->Internal->item->ink = {red, green, blue};
}

void vtkMapFurnitureRepresentation::SetFontSize(int points) {
  constexpr int smallest = 4;
  constexpr int largest = 200;
  this->Internal->item->font->SetFontSize(std::clamp(points, smallest, largest));
}

void vtkMapFurnitureRepresentation::SetFontFamily(int family) {
  this->Internal->item->font->SetFontFamily(family);
}

void vtkMapFurnitureRepresentation::SetVisibility(bool visible) {
  this->Superclass::SetVisibility(visible);
  this->Internal->actor->SetVisibility(visible);
}

int vtkMapFurnitureRepresentation::FillInputPortInformation(int, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  info->Set(INPUT_IS_OPTIONAL(), 1); // a client has no input
  return 1;
}

bool vtkMapFurnitureRepresentation::AddToView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  this->Internal->item->renderer = renderView->GetRenderer();
  renderView->GetNonCompositedRenderer()->AddViewProp(this->Internal->actor);
  return this->Superclass::AddToView(view);
}

bool vtkMapFurnitureRepresentation::RemoveFromView(vtkView* view) {
  auto* renderView = vtkPVRenderView::SafeDownCast(view);
  if (!renderView) {
    return false;
  }
  renderView->GetNonCompositedRenderer()->RemoveViewProp(this->Internal->actor);
  return this->Superclass::RemoveFromView(view);
}
