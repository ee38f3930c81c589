#ifndef vtkMapFurnitureRepresentation_h
#define vtkMapFurnitureRepresentation_h

#include "vtkHillshadeRepresentationsModule.h"

#include <vtkPVDataRepresentation.h>

#include <memory>

/// Draws a scale bar, a north arrow and coordinate ticks over a render view. Only the client's copy
/// is told of the terrain, and so draws.
class VTKHILLSHADEREPRESENTATIONS_EXPORT vtkMapFurnitureRepresentation
    : public vtkPVDataRepresentation {
public:
  static vtkMapFurnitureRepresentation* New();
  vtkTypeMacro(vtkMapFurnitureRepresentation, vtkPVDataRepresentation);

  /// The members of a hillshade::ShownMap, with its axes as text.
  void SetTerrain(const char* axes, bool isLifted, double level);
  void SetTerrainToWorld(const double matrix[16]);

  /// A hillshade::PictureCorner each.
  void SetScaleBar(int corner);
  void SetNorthArrow(int corner);
  /// A hillshade::TickUnit.
  void SetTicks(int unit);
  void SetColor(double red, double green, double blue);
  void SetFontSize(int points);
  void SetFontFamily(int family);

  void SetVisibility(bool visible) override;

  vtkMapFurnitureRepresentation(const vtkMapFurnitureRepresentation&) = delete;
  void operator=(const vtkMapFurnitureRepresentation&) = delete;

protected:
  vtkMapFurnitureRepresentation();
  ~vtkMapFurnitureRepresentation() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  bool AddToView(vtkView* view) override;
  bool RemoveFromView(vtkView* view) override;

private:
  struct Internals;
  std::unique_ptr<Internals> Internal;
};

#endif
