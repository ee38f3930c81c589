#include "Bridge/Pipeline/LevelReader.h"

#include "Bridge/Ranks/Threads.h"

#include <vtkAlgorithm.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationKeyLookup.h>
#include <vtkInformationObjectBaseKey.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>

namespace hillshade {
namespace {

class LevelsHolder : public vtkObject {
public:
  static LevelsHolder* New() { VTK_STANDARD_NEW_BODY(LevelsHolder); }
  std::shared_ptr<LevelReader> levels;
};

/// Every module links its own copy of this file, so they share the key through VTK's registry.
vtkInformationObjectBaseKey* LevelsKey() {
  vtkInformationKey* known = vtkInformationKeyLookup::Find("LEVELS", "hillshade");
  return known ? vtkInformationObjectBaseKey::SafeDownCast(known)
               : new vtkInformationObjectBaseKey("LEVELS", "hillshade");
}

} // namespace

vtkSmartPointer<vtkImageData> LevelReader::Read(int level, const Box& nodes) {
  return Read(level, nodes, {ThreadCount(), {}});
}

void OfferLevels(vtkAlgorithm* reader, std::shared_ptr<LevelReader> levels) {
  const vtkNew<LevelsHolder> holder;
  holder->levels = std::move(levels);
  reader->GetInformation()->Set(LevelsKey(), holder);
}

std::shared_ptr<LevelReader> LevelsOf(vtkAlgorithm* reader) {
  vtkObjectBase* holder = reader ? reader->GetInformation()->Get(LevelsKey()) : nullptr;
  // NOLINTNEXTLINE(*-static-cast-downcast): the holder may be another module's copy of the class.
  return holder ? static_cast<LevelsHolder*>(holder)->levels : nullptr;
}

} // namespace hillshade
