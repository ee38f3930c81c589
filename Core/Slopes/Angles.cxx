// Highway compiles this file once per instruction set.
#include "Core/Slopes/Angles.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Slopes/Angles.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {

#include "Core/Kernels/Vectors.inl"

/// atan(rise / run) in degrees for sizes that are not both 0, to a float's precision.
HWY_INLINE FloatVector DegreesOfAtan(FloatVector rise, FloatVector run) {
  // The odd polynomial of Abramowitz and Stegun 4.4.49, on 0..1.
  const auto t = hn::Div(hn::Min(rise, run), hn::Max(rise, run));
  const auto t2 = hn::Mul(t, t);
  const auto term = [](double coefficient)
                        HWY_ATTR { return Splat(coefficient / RadiansPerDegree); };
  auto sum = hn::MulAdd(term(0.0028662257), t2, term(-0.0161657367));
  sum = hn::MulAdd(sum, t2, term(0.0429096138));
  sum = hn::MulAdd(sum, t2, term(-0.0752896400));
  sum = hn::MulAdd(sum, t2, term(0.1065626393));
  sum = hn::MulAdd(sum, t2, term(-0.1420889944));
  sum = hn::MulAdd(sum, t2, term(0.1999355085));
  sum = hn::MulAdd(sum, t2, term(-0.3333314528));
  sum = hn::Mul(hn::MulAdd(sum, t2, term(1)), t);
  return hn::IfThenElse(hn::Gt(rise, run), hn::Sub(Splat(90), sum), sum);
}

void Steepness(const float* p, const float* q, Index count, float* degrees) {
  const Floats d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto east = hn::LoadU(d, p + k);
    const auto north = hn::LoadU(d, q + k);
    const auto size = hn::Sqrt(hn::MulAdd(east, east, hn::Mul(north, north)));
    StoreUpTo(hn::IfThenElse(hn::IsNaN(size), Splat(Missing), DegreesOfAtan(size, Splat(1))), d,
              count - k, degrees + k);
  }
}

void Descent(const float* p, const float* q, Index count, float* degrees) {
  const Floats d;
  const auto zero = hn::Zero(d);
  const auto turn = Splat(360);
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto east = hn::LoadU(d, p + k);
    const auto north = hn::LoadU(d, q + k);
    auto angle = DegreesOfAtan(hn::Abs(east), hn::Abs(north));
    angle = hn::IfThenElse(hn::Gt(north, zero), hn::Sub(Splat(180), angle), angle);
    angle = hn::IfThenElse(hn::Gt(east, zero), hn::Sub(turn, angle), angle);
    angle = hn::IfThenZeroElse(hn::Eq(angle, turn), angle);
    const auto tilted = hn::Gt(hn::Add(hn::Abs(east), hn::Abs(north)), zero);
    StoreUpTo(hn::IfThenElse(tilted, angle, Splat(Missing)), d, count - k, degrees + k);
  }
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(Steepness);
HWY_EXPORT(Descent);

void SlopeDegrees(const float* p, const float* q, Index count, float* degrees) {
  HWY_DYNAMIC_DISPATCH(Steepness)(p, q, count, degrees);
}

void AspectDegrees(const float* p, const float* q, Index count, float* degrees) {
  HWY_DYNAMIC_DISPATCH(Descent)(p, q, count, degrees);
}

} // namespace hillshade
#endif
