// From each site through the density volume to a lamp. Lengths are in voxels.

/// A site adds to the voxels within this distance along each axis.
constexpr double Footprint = 1.51;

HWY_INLINE Triple Magnitudes(const Triple& a) {
  return {hn::Abs(a.x), hn::Abs(a.y), hn::Abs(a.z)};
}

/// Steps of one voxel along their main axis, counted from `from`.
struct Rays {
  Triple from;
  Triple step;
  FloatVector next;
  FloatVector end;
  /// The sum of the voxels so far, and the optical depth that 1 of it stands for.
  FloatVector sum;
  FloatVector depthPerSum;
};

/// Limits the rays to the volume along one axis, and starts them outside their site's footprint,
/// from which they were moved by `lift`.
HWY_INLINE void ClipAlong(FloatVector from, FloatVector step, FloatVector lift, Index size,
                          Rays& rays, FloatVector& ownEnd) {
  const auto inverse = hn::Div(Splat(1), hn::CopySign(hn::Max(hn::Abs(step), Splat(1e-9)), step));
  const auto low = hn::Mul(hn::Neg(from), inverse);
  const auto high = hn::Mul(hn::Sub(Splat(static_cast<double>(size)), from), inverse);
  rays.next = hn::Max(rays.next, hn::Min(low, high));
  rays.end = hn::Min(rays.end, hn::Max(low, high));
  ownEnd = hn::Min(ownEnd, hn::Mul(hn::Sub(hn::CopySign(Splat(Footprint), step), lift), inverse));
}

HWY_INLINE Rays Aim(const Density& density, double crossSection, const Lamp& lamp,
                    const Triple& sites, const Triple& normal) {
  const auto perSide = Splat(1 / density.voxelSide);
  const Bearing bearing = BearingOf(lamp, sites);
  const Triple sizes = Magnitudes(bearing.toward);
  const auto main = hn::Max(hn::Max(sizes.x, sizes.y), hn::Max(sizes.z, Splat(0.5)));
  const auto stepLength = hn::Div(Splat(1), main);

  // A ray starts clear of the voxels of its site's plane, on the lamp's side.
  const Triple parts = Magnitudes(normal);
  const auto clearance = hn::Mul(hn::Add(parts.x, hn::Add(parts.y, parts.z)), Splat(1.7));
  const Triple lift = Times(normal, hn::CopySignToAbs(hn::Mul(clearance, InverseLength(normal)),
                                                      Dot(normal, bearing.toward)));
  Rays rays = {Advanced(lift, perSide, Minus(sites, SplatTriple(density.origin))),
               Times(bearing.toward, stepLength),
               Splat(0),
               hn::Mul(hn::Mul(bearing.distance, perSide), main),
               Splat(0),
               hn::Mul(stepLength, Splat(std::min(1e30, crossSection / density.voxelSide /
                                                            density.voxelSide)))};
  auto ownEnd = Splat(2 * Footprint);
  ClipAlong(rays.from.x, rays.step.x, lift.x, density.size[0], rays, ownEnd);
  ClipAlong(rays.from.y, rays.step.y, lift.y, density.size[1], rays, ownEnd);
  ClipAlong(rays.from.z, rays.step.z, lift.z, density.size[2], rays, ownEnd);
  // Counting anew from the start keeps the count small enough for a float, even for a stray.
  const auto start = hn::Max(rays.next, ownEnd);
  rays.from = Advanced(rays.from, start, rays.step);
  rays.end = hn::Min(hn::Sub(rays.end, start), Splat(1e4));
  rays.next = Splat(0);
  return rays;
}

HWY_INLINE FloatVector VoxelAlong(FloatVector at, FloatVector last) {
  return hn::Floor(hn::Clamp(at, Splat(0), last));
}

/// Takes one step, or all those through empty space. Returns whether any ray was still under way.
HWY_INLINE bool Step(const float* voxels, const Triple& last, const Triple& strides, Rays& rays) {
  constexpr double opaque = 6.5; // lets through less than half of a 255th
  const auto going = hn::And(hn::Lt(rays.next, rays.end),
                             hn::Lt(hn::Mul(rays.sum, rays.depthPerSum), Splat(opaque)));
  const Triple at = Advanced(rays.from, rays.next, rays.step);
  const auto index =
      Dot({VoxelAlong(at.x, last.x), VoxelAlong(at.y, last.y), VoxelAlong(at.z, last.z)}, strides);
  const auto voxel = hn::GatherIndex(Floats(), voxels, hn::ConvertTo(Integers(), index));
  rays.sum = hn::Add(rays.sum, hn::IfThenElseZero(going, hn::Max(voxel, Splat(0))));
  rays.next = hn::Add(rays.next, hn::Max(hn::Neg(voxel), Splat(1)));
  return !hn::AllFalse(Floats(), going);
}

void March(const Density& density, double crossSection, const Lamp& lamp, const Place* sites,
           const PackedNormal* normals, Index count, std::uint8_t* passed) {
  const Floats d;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const Vector3 size = {static_cast<double>(density.size[0]), static_cast<double>(density.size[1]),
                        static_cast<double>(density.size[2])};
  const Triple last = SplatTriple(size - Point3{1, 1, 1});
  const Triple strides = SplatTriple(Point3{1, size[0], size[0] * size[1]});

  // Each step waits for the one before, so several vectors of rays take turns.
  constexpr Index bundle = 8;
  for (Index first = 0; first < count; first += bundle * LaneCount(d)) {
    Rays rays[bundle];
    Rays* going[bundle];
    Index left = 0;
    for (Index k = first; k < count && left < bundle; k += LaneCount(d), ++left) {
      rays[left] = Aim(density, crossSection, lamp, LoadPlaces(sites + k, count - k),
                       LoadNormals(normals + k, count - k));
      going[left] = rays + left;
    }
    const Index vectors = left;
    while (left > 0) {
      Index kept = 0;
      for (Index turn = 0; turn < left; ++turn) {
        going[kept] = going[turn];
        kept += Step(density.voxels.Data(), last, strides, *going[turn]) ? 1 : 0;
      }
      left = kept;
    }
    for (Index index = 0, k = first; index < vectors; ++index, k += LaneCount(d)) {
      const auto depth = hn::Min(hn::Mul(rays[index].sum, rays[index].depthPerSum), Splat(20));
      const auto share = hn::NearestInt(hn::Mul(hn::Exp(d, hn::Neg(depth)), Splat(255)));
      StoreUpTo(hn::DemoteTo(bytes, share), bytes, count - k, passed + k);
    }
  }
}
