#pragma once

#include "Representations/Effects/Effects.h"
#include "Representations/Scene/Drawable.h"

#include <vtkNew.h>
#include <vtkPolyDataMapper.h>

class vtkOpenGLVertexArrayObject;

namespace hillshade {

/// A drawable with shaders of its own, which chooses what to draw while it renders, when the camera
/// is final. It does without a VTK mapper, whose work would cost more than the drawing;
/// translucency and selection still go through VTK's render passes and selector.
class ShaderProp : public vtkProp3D, public Drawable {
public:
  vtkAbstractTypeMacro(ShaderProp, vtkProp3D);

  vtkProp3D* Prop() override { return this; }
  void SetStyle(const DrawStyle& wanted) override;

  using vtkProp3D::GetBounds;
  double* GetBounds() override;
  int RenderOpaqueGeometry(vtkViewport* viewport) override;
  int RenderTranslucentPolygonalGeometry(vtkViewport* viewport) override;
  vtkTypeBool HasTranslucentPolygonalGeometry() override { return style.opacity < 1; }
  bool GetSupportsSelection() override { return true; }

  /// Binds these shaders, as the frame's render passes change them, and Attributes. FUNCTIONS in
  /// `fragment` stands for those of Effects. It sets their uniforms, `opacity` and in a selection
  /// `propColor`. Null if the shaders do not compile.
  vtkShaderProgram* ReadyProgram(vtkRenderer* renderer, std::string vertex, std::string fragment,
                                 const Effects& effects);
  vtkOpenGLVertexArrayObject* Attributes() const { return attributes.get(); }
  void ReleaseGraphicsResources(vtkWindow*) override { attributes.reset(); }

protected:
  /// Blending and the depth mask are set, and what it throws is reported. Returns whether it has
  /// anything to draw.
  virtual bool Draw(vtkRenderer* renderer) = 0;

  DrawStyle style;

private:
  int Render(vtkRenderer* renderer);

  /// Draws nothing: render passes choose their shader code by the class of a mapper.
  vtkNew<vtkPolyDataMapper> mapper;
  std::shared_ptr<vtkOpenGLVertexArrayObject> attributes;
};

/// Sets a row-major `matrix`, made to count from `anchor`, if the program uses it.
void SetMatrix(vtkShaderProgram* program, const char* name, const Matrix4& matrix,
               const Point3& anchor = {});

} // namespace hillshade
