#include "Representations/Scene/Scene.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkFieldData.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>

namespace hillshade {
namespace {

class SceneArray : public vtkIntArray {
public:
  static SceneArray* New() { VTK_STANDARD_NEW_BODY(SceneArray); }
  std::shared_ptr<const Scene> scene;
};

} // namespace

void AttachScene(Scene scene, vtkDataObject* piece) {
  const vtkNew<SceneArray> array;
  array->SetName("Scene");
  array->scene = std::make_shared<Scene>(std::move(scene));
  piece->GetFieldData()->AddArray(array);
}

std::shared_ptr<const Scene> SceneOf(vtkDataObject* piece) {
  auto* array =
      piece ? dynamic_cast<SceneArray*>(piece->GetFieldData()->GetAbstractArray(0)) : nullptr;
  return array ? array->scene : nullptr;
}

std::vector<unsigned> FlatIndicesOf(vtkDataObject* input) {
  auto* blocks = vtkCompositeDataSet::SafeDownCast(input);
  if (!blocks) {
    return {0};
  }
  std::vector<unsigned> indices;
  const auto block = vtk::TakeSmartPointer(blocks->NewIterator());
  for (block->InitTraversal(); !block->IsDoneWithTraversal(); block->GoToNextItem()) {
    if (vtkDataSet::SafeDownCast(block->GetCurrentDataObject())) {
      indices.push_back(block->GetCurrentFlatIndex());
    }
  }
  return indices;
}

} // namespace hillshade
