// What each of the display's properties sets.

#include "Representations/RepresentationInternals.h"

#include <vtkMatrix4x4.h>
#include <vtkTexture.h>

using namespace hillshade;

void vtkHillshadeRepresentation::SetSetting(const char* name, double value) {
  this->Internal->Edit([&](Settings& settings) { settings.SetNumbers(name, {value}); });
}

void vtkHillshadeRepresentation::SetSetting(const char* name, double x, double y, double z) {
  this->Internal->Edit([&](Settings& settings) { settings.SetNumbers(name, {x, y, z}); });
}

void vtkHillshadeRepresentation::AddToSetting(const char* name, double value) {
  this->Internal->Edit([&](Settings& settings) {
    std::vector<double> values = settings.Numbers(name);
    values.push_back(value);
    settings.SetNumbers(name, values);
  });
}

void vtkHillshadeRepresentation::ClearSetting(const char* name) {
  this->Internal->Edit([&](Settings& settings) { settings.SetNumbers(name, {}); });
}

void vtkHillshadeRepresentation::SetTextSetting(const char* name, const char* text) {
  this->Internal->Edit([&](Settings& settings) { settings.SetText(name, text ? text : ""); });
}

void vtkHillshadeRepresentation::SetLive(bool live) {
  this->Internal->looks.live = live;
  if (HasDrape(this) || this->Internal->shading.settings.colors.bySlope ||
      !this->Internal->shading.settings.colors.drapeArray.empty() ||
      this->Internal->shading.coloring.texture.image) {
    this->MarkModified();
  }
}

void vtkHillshadeRepresentation::SetElevation(int, int, int, int association, const char* name) {
  this->Internal->shading.input.SetElevation(ArrayChoice::FromProperty(association, name));
  this->MarkModified();
}

void vtkHillshadeRepresentation::SetColorArray(int, int, int, int association, const char* name) {
  this->Internal->shading.coloring.array = ArrayChoice::FromProperty(association, name);
  if (this->Internal->shading.settings.layers.fit == FitTo::Layer) {
    this->MarkModified();
  }
}

void vtkHillshadeRepresentation::SetLookupTable(vtkScalarsToColors* map) {
  this->Internal->shading.coloring.map = map;
}

void vtkHillshadeRepresentation::SetTerrainColorArray(int, int, int, int association,
                                                      const char* name) {
  this->Internal->shading.coloring.terrainArray = ArrayChoice::FromProperty(association, name);
}

void vtkHillshadeRepresentation::SetTerrainColorMap(vtkScalarsToColors* map) {
  this->Internal->shading.coloring.terrainMap = map;
}

void vtkHillshadeRepresentation::SetTexture(vtkTexture* texture) {
  this->Internal->shading.coloring.texture.image = texture;
  this->MarkModified();
}

void vtkHillshadeRepresentation::SetRepeatTextures(bool repeat) {
  this->Internal->shading.coloring.texture.sampling.repeat = repeat;
  this->MarkModified();
}

void vtkHillshadeRepresentation::SetInterpolateTextures(bool interpolate) {
  this->Internal->shading.coloring.texture.sampling.interpolate = interpolate;
  this->MarkModified();
}

void vtkHillshadeRepresentation::SetFlipTextures(bool flip) {
  this->Internal->shading.coloring.texture.sampling.flip = flip;
  this->MarkModified();
}

void vtkHillshadeRepresentation::SetSolidColor(double red, double green, double blue) {
  this->Internal->looks.solid = PackFractions(red, green, blue);
}

void vtkHillshadeRepresentation::SetGeometry(int geometry) {
  this->Internal->drawing.SetStyle(&DrawStyle::geometry, static_cast<Geometry>(geometry));
  if (!this->Internal->lastFault.empty()) {
    this->MarkModified();
  }
}

void vtkHillshadeRepresentation::SetOpacity(double opacity) {
  this->Internal->drawing.SetStyle(&DrawStyle::opacity, opacity);
}

void vtkHillshadeRepresentation::SetPointSize(double size) {
  this->Internal->drawing.SetStyle(&DrawStyle::pointSize, size);
}

void vtkHillshadeRepresentation::SetFillGaps(bool fill) {
  this->Internal->drawing.SetStyle(&DrawStyle::fillGaps, fill);
}

void vtkHillshadeRepresentation::SetEdges(bool edges) {
  this->Internal->drawing.SetStyle(&DrawStyle::edges, edges);
}

void vtkHillshadeRepresentation::SetEdgeColor(double red, double green, double blue) {
  this->Internal->drawing.SetStyle(&DrawStyle::edgeColor, Point3{red, green, blue});
}

void vtkHillshadeRepresentation::SetLineWidth(double width) {
  this->Internal->drawing.SetStyle(&DrawStyle::lineWidth, width);
}

void vtkHillshadeRepresentation::SetContourLines(double interval) {
  this->Internal->drawing.SetStyle(&DrawStyle::contourInterval, interval);
}

void vtkHillshadeRepresentation::SetContourColor(double red, double green, double blue) {
  this->Internal->drawing.SetStyle(&DrawStyle::contourColor, Point3{red, green, blue});
}

void vtkHillshadeRepresentation::SetContourWidth(double width) {
  this->Internal->drawing.SetStyle(&DrawStyle::contourWidth, width);
}

void vtkHillshadeRepresentation::SetContourLabels(bool labels) {
  this->Internal->drawing.SetStyle(&DrawStyle::contourLabels, labels);
}

void vtkHillshadeRepresentation::SetBase(bool walls) {
  this->Internal->drawing.SetStyle(&DrawStyle::walls, walls);
}

void vtkHillshadeRepresentation::SetBaseColor(double red, double green, double blue) {
  this->Internal->drawing.SetStyle(&DrawStyle::wallColor, Point3{red, green, blue});
}

void vtkHillshadeRepresentation::SetSky(bool sky) {
  this->Internal->drawing.SetStyle(&DrawStyle::sky, sky);
}

void vtkHillshadeRepresentation::SetPickable(int pickable) {
  this->Internal->drawing.SetStyle(&DrawStyle::pickable, pickable != 0);
}

void vtkHillshadeRepresentation::SetPosition(double x, double y, double z) {
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetPosition(x, y, z);
  }
}

void vtkHillshadeRepresentation::SetScale(double x, double y, double z) {
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetScale(x, y, z);
  }
}

void vtkHillshadeRepresentation::SetOrientation(double x, double y, double z) {
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetOrientation(x, y, z);
  }
}

void vtkHillshadeRepresentation::SetOrigin(double x, double y, double z) {
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetOrigin(x, y, z);
  }
}

void vtkHillshadeRepresentation::SetUserTransform(const double matrix[16]) {
  const vtkNew<vtkMatrix4x4> transform;
  transform->DeepCopy(matrix);
  for (vtkProp3D* prop : this->Internal->drawing.Props()) {
    prop->SetUserMatrix(transform);
  }
}
