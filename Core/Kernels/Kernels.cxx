// Highway compiles this file, and with it the parts under Kernels/, once per instruction set.
#include "Core/Kernels/Kernels.h"

#include "Core/Shade/FaintStyles.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Kernels/Kernels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {

#include "Core/Kernels/Vectors.inl"

#include "Core/Kernels/Colors.inl"
#include "Core/Kernels/Load.inl"
#include "Core/Kernels/Reduce.inl"
#include "Core/Kernels/Slopes.inl"
#include "Core/Kernels/Suns.inl"

#include "Core/Kernels/Styles.inl"
#include "Core/Kernels/StylesOfFaintRelief.inl"

#include "Core/Kernels/Blend.inl"
#include "Core/Kernels/Daylight.inl"

#include "Core/Kernels/Shade.inl"

const Kernels* TargetKernels() {
  static const Kernels kernels = {
      hwy::TargetName(HWY_TARGET),
      {LoadRow<float>, Slopes<float>, MapColors<float>, Range<float>},
      {LoadRow<double>, Slopes<double>, MapColors<double>, Range<double>},
      Shade,
      ShadeHeights,
      Normals,
      Moments,
      Halve,
      SplitColors,
      JoinColors,
      IncludeColorRanges};
  return &kernels;
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(TargetKernels);

const Kernels& BestKernels() {
  return *HWY_DYNAMIC_DISPATCH(TargetKernels)();
}

} // namespace hillshade
#endif
