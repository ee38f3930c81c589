// Highway compiles this file, and with it the .inl files beside it, once per instruction set.
#include "Core/Clouds/CloudKernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Clouds/CloudKernels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::clouds::HWY_NAMESPACE {

#include "Core/Kernels/Vectors.inl"

#include "Core/Clouds/Triples.inl"

#include "Core/Clouds/Glow.inl"
#include "Core/Clouds/March.inl"
#include "Core/Clouds/Planes.inl"

const CloudKernels* TargetCloudKernels() {
  static const CloudKernels kernels = {FitPlanes, March, AddLamp, Blend};
  return &kernels;
}

} // namespace hillshade::clouds::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade::clouds {

HWY_EXPORT(TargetCloudKernels);

const CloudKernels& BestCloudKernels() {
  return *HWY_DYNAMIC_DISPATCH(TargetCloudKernels)();
}

} // namespace hillshade::clouds
#endif
