#pragma once

#include <vtkOpenGLRenderWindow.h>
#include <vtkSmartPointer.h>
#include <vtkTextureObject.h>
#include <vtkWeakPointer.h>

#include <memory>

// OpenGL objects that belong to one window, and may be dropped at any time.

namespace hillshade {

vtkOpenGLRenderWindow* WindowOf(vtkRenderer* renderer);

/// It does not repeat. `filter` is vtkTextureObject::Nearest or Linear.
vtkSmartPointer<vtkTextureObject> NewTexture(vtkRenderer* renderer, int filter);

/// A buffer or a vertex array. VTK frees those in whichever context is current, where their number
/// may be that of another view's object.
template <class Object>
std::shared_ptr<Object> NewIn(vtkRenderer* renderer) {
  return {Object::New(),
          [window = vtkWeakPointer<vtkOpenGLRenderWindow>(WindowOf(renderer))](Object* object) {
            if (window) {
              window->PushContext();
            }
            object->Delete();
            if (window) {
              window->PopContext();
            }
          }};
}

} // namespace hillshade
