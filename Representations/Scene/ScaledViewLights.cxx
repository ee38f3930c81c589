#include "Representations/Scene/ScaledViewLights.h"

#include <vtkCamera.h>
#include <vtkCommand.h>
#include <vtkLight.h>
#include <vtkLightCollection.h>
#include <vtkMatrix4x4.h>
#include <vtkRenderer.h>

namespace hillshade {
namespace {

bool ScalesUnevenly(const vtkMatrix4x4& transform) {
  const auto& m = transform.Element;
  const bool turns = m[0][1] != 0 || m[0][2] != 0 || m[1][2] != 0;
  return !turns && (m[0][0] != m[1][1] || m[1][1] != m[2][2]);
}

class Compensation : public vtkCommand {
public:
  void Execute(vtkObject* caller, unsigned long, void*) override {
    auto* renderer = vtkRenderer::SafeDownCast(caller);
    vtkMatrix4x4* model = renderer->GetActiveCamera()->GetModelTransformMatrix();
    const bool scaled = ScalesUnevenly(*model);
    if (!scaled && renderer->GetLightFollowCamera() != 0) {
      return;
    }
    renderer->SetLightFollowCamera(scaled ? 0 : 1);
    renderer->UpdateLightsGeometryToFollowCamera();
    vtkCollectionSimpleIterator place = nullptr;
    renderer->GetLights()->InitTraversal(place);
    while (vtkLight* light = renderer->GetLights()->GetNextLight(place)) {
      if (light->LightTypeIsHeadlight()) {
        light->SetTransformMatrix(scaled ? model : nullptr);
      } else if (scaled && light->LightTypeIsCameraLight()) {
        const vtkNew<vtkMatrix4x4> both;
        vtkMatrix4x4::Multiply4x4(model, light->GetTransformMatrix(), both);
        light->SetTransformMatrix(both);
      }
    }
  }
};

} // namespace

void CompensateLights(vtkRenderer* renderer) {
  static const auto compensation = vtk::TakeSmartPointer<vtkCommand>(new Compensation);
  if (renderer->HasObserver(vtkCommand::StartEvent, compensation) == 0) {
    renderer->AddObserver(vtkCommand::StartEvent, compensation, -1); // once the camera has arrived
  }
}

} // namespace hillshade
