// Highway compiles this file once per instruction set.
#include "Core/Drape/Pixels.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Core/Drape/Pixels.cxx"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hillshade::HWY_NAMESPACE {

#include "Core/Kernels/Vectors.inl"

void ExpandTriples(const std::uint8_t* triples, Index count, Rgba* pixels) {
  Index k = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::Full128<std::uint8_t> bytes;
  HWY_ALIGN constexpr std::uint8_t spread[] = {0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0};
  const auto alpha = hn::BitCast(bytes, hn::Set(hn::Full128<Rgba>(), PackRgba(0, 0, 0)));
  // A load of four pixels reaches into the sixth.
  for (; k + 6 <= count; k += 4) {
    const auto four =
        hn::TableLookupBytes(hn::LoadU(bytes, triples + 3 * k), hn::Load(bytes, spread));
    hn::StoreU(hn::Or(four, alpha), bytes, reinterpret_cast<std::uint8_t*>(pixels + k));
  }
#endif
  for (; k < count; ++k) {
    pixels[k] = PackRgba(triples[3 * k], triples[3 * k + 1], triples[3 * k + 2]);
  }
}

template <int Channel>
HWY_INLINE FloatVector Blend(PixelVector color, FloatVector opacity, Rgba backdrop) {
  const auto behind = Splat(ChannelOf(backdrop, Channel));
  return hn::MulAdd(hn::Sub(Unpack<Channel>(color), behind), opacity, behind);
}

void BlendPixels(Rgba backdrop, Index count, Rgba* pixels) {
  const Pixels d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto color = hn::LoadU(d, pixels + k);
    if (!hn::AllTrue(d, hn::Eq(hn::And(color, AlphaBits()), AlphaBits()))) {
      const auto opacity = hn::Mul(Unpack<3>(color), Splat(1.0 / 255));
      const auto blend =
          Pack(Blend<0>(color, opacity, backdrop), Blend<1>(color, opacity, backdrop),
               Blend<2>(color, opacity, backdrop));
      hn::StoreU(hn::Or(blend, AlphaBits()), d, pixels + k);
    }
  }
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(ExpandTriples);
HWY_EXPORT(BlendPixels);

void ExpandRgb(const std::uint8_t* triples, Index count, Rgba* pixels) {
  HWY_DYNAMIC_DISPATCH(ExpandTriples)(triples, count, pixels);
}

void LayOver(Rgba backdrop, Index count, Rgba* pixels) {
  HWY_DYNAMIC_DISPATCH(BlendPixels)(backdrop, count, pixels);
}

} // namespace hillshade
#endif
