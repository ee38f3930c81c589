#pragma once

#include "Representations/Placed/FeatureActor.h"
#include "Representations/Placed/PointLabels.h"

#include <vtkBoundingBox.h>
#include <vtkPolyData.h>
#include <vtkScalarsToColors.h>

namespace hillshade {

struct FeatureStyle {
  ArrayChoice colorArray;
  vtkSmartPointer<vtkScalarsToColors> map;
  bool mapsScalars = true;
  Point3 color{};
  double opacity = 1;
  double fillOpacity = 1;
  double lineWidth = 1;
  double pointSize = 1;
  int marker = 0;
  /// names::DefaultArray for the array called name, and empty for no labels.
  std::string labelArray;
};

/// The props of one display of placed features.
class FeatureDrawing {
public:
  FeatureDrawing();

  std::vector<vtkProp*> Props() const;
  vtkTextProperty* Font() const { return labels->font; }

  /// These two keep whatever they leave unchanged. Null draws nothing.
  void SetFeatures(vtkPolyData* wanted, const PlacedOn& on, const Stance& stance);
  void SetStyle(const FeatureStyle& style);

  /// Before the stance's transform.
  const vtkBoundingBox& Bounds() const { return bounds; }

private:
  void Split();
  void Lift();
  void FindLabels(const std::string& array);

  vtkSmartPointer<vtkPolyData> features;
  vtkMTimeType featuresTime = 0;
  PlacedOn placed;
  /// By FeatureActor::Kind.
  std::array<vtkSmartPointer<FeatureActor>, 3> actors;
  std::array<vtkSmartPointer<vtkPolyData>, 3> parts;
  vtkNew<PointLabels> labels;
  /// The array that they were last taken from.
  std::optional<std::string> labelled;
  vtkSmartPointer<vtkPoints> lifted;
  vtkBoundingBox bounds;
};

/// Every rank's features, on every rank. Each draws them all, so that what is translucent blends
/// with whichever rank's ground is under it. All ranks call it together.
vtkSmartPointer<vtkPolyData> FeaturesOfAllRanks(vtkPolyData* mine);

} // namespace hillshade
