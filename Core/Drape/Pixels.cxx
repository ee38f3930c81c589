// Highway compiles this file once per instruction set.
#include "Core/Drape/Pixels.h"

#include <algorithm>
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

template <int Channel>
HWY_INLINE FloatVector Mix(PixelVector color, FloatVector opacity, PixelVector behind) {
  return hn::MulAdd(hn::Sub(Unpack<Channel>(color), Unpack<Channel>(behind)), opacity,
                    Unpack<Channel>(behind));
}

void BlendLayers(const Rgba* under, Index count, Rgba* pixels) {
  const Pixels d;
  for (Index k = 0; k < count; k += LaneCount(d)) {
    const auto color = hn::LoadU(d, pixels + k);
    const auto behind = hn::LoadU(d, under + k);
    const auto shown = hn::Mul(Unpack<3>(color), Splat(1.0 / 255));
    const auto alone = hn::And(hn::Eq(Unpack<3>(behind), Splat(0)), hn::Gt(shown, Splat(0)));
    const auto opacity = hn::IfThenElse(alone, Splat(1), shown);
    const auto blend = Pack(Mix<0>(color, opacity, behind), Mix<1>(color, opacity, behind),
                            Mix<2>(color, opacity, behind));
    const auto alpha = Pack(Mix<3>(AlphaBits(), opacity, behind), Splat(0), Splat(0));
    hn::StoreU(hn::Or(blend, hn::ShiftLeft<24>(alpha)), d, pixels + k);
  }
}

} // namespace hillshade::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hillshade {

HWY_EXPORT(ExpandTriples);
HWY_EXPORT(BlendPixels);
HWY_EXPORT(BlendLayers);

void ExpandRgb(const std::uint8_t* triples, Index count, Rgba* pixels) {
  HWY_DYNAMIC_DISPATCH(ExpandTriples)(triples, count, pixels);
}

void LayOver(Rgba backdrop, Index count, Rgba* pixels) {
  HWY_DYNAMIC_DISPATCH(BlendPixels)(backdrop, count, pixels);
}

void LayOver(const Rgba* under, Index count, Rgba* pixels) {
  HWY_DYNAMIC_DISPATCH(BlendLayers)(under, count, pixels);
}

void Tint(const Rgba* shaded, Rgba plain, const Rgba* colors, Index count, Rgba* pixels) {
  const float scale = 1 / static_cast<float>(ChannelOf(plain, 0));
  std::transform(shaded, shaded + count, colors, pixels, [scale](Rgba light, Rgba color) {
    const auto lit = [&](int channel) {
      const auto product =
          static_cast<float>(ChannelOf(light, channel) * ChannelOf(color, channel));
      return static_cast<unsigned>(std::min(255.0F, product * scale + 0.5F));
    };
    return light == 0 || color == 0 ? 0 : PackRgba(lit(0), lit(1), lit(2));
  });
}

} // namespace hillshade
#endif
