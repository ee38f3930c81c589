#include "Representations/Effects/WindowObjects.h"

#include <vtkRenderer.h>

namespace hillshade {

vtkOpenGLRenderWindow* WindowOf(vtkRenderer* renderer) {
  return vtkOpenGLRenderWindow::SafeDownCast(renderer->GetRenderWindow());
}

vtkSmartPointer<vtkTextureObject> NewTexture(vtkRenderer* renderer, int filter) {
  auto texture = vtkSmartPointer<vtkTextureObject>::New();
  texture->SetContext(WindowOf(renderer));
  texture->SetWrapS(vtkTextureObject::ClampToEdge);
  texture->SetWrapT(vtkTextureObject::ClampToEdge);
  texture->SetMinificationFilter(filter);
  texture->SetMagnificationFilter(filter);
  return texture;
}

} // namespace hillshade
