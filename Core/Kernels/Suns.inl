// The sun as a style sees it, at the vector of nodes that starts at `node`. See Light for the
// terms.

struct OneSun {
  const LightTerms& light;
  const Facing& facing;
  Index node;

  HWY_INLINE FloatVector Toward(int axis) const { return Splat(light.sun[axis]); }
  HWY_INLINE FloatVector Up() const { return Splat(light.sun[2]); }
  HWY_INLINE FloatVector Level() const { return Splat(light.level); }
  HWY_INLINE FloatVector Bearing(int axis) const { return Splat(light.bearing[axis]); }
  HWY_INLINE FloatVector Ramp(FloatVector slope) const {
    return hn::MulAdd(slope, Splat(light.ramp[0]), Splat(light.ramp[1]));
  }
  HWY_INLINE FloatVector StandardScore(FloatVector slope) const { return Ramp(slope); }
  static HWY_INLINE FloatVector Dimmed(FloatVector shade, float) { return shade; }
};

/// Works out for each node what Light does once. `FromZenith` puts 90 - E in place of E.
template <bool FromZenith>
struct OwnSuns {
  const LightTerms& light;
  const Facing& facing;
  Index node;

  HWY_INLINE FloatVector Given(int axis) const {
    return hn::LoadU(Floats(), facing.local.sun[axis] + node);
  }
  HWY_INLINE FloatVector GivenLevel() const {
    return hn::Sqrt(hn::MulAdd(Given(0), Given(0), hn::MulAdd(Given(1), Given(1), Splat(1e-20))));
  }

  HWY_INLINE FloatVector Toward(int axis) const {
    return FromZenith ? hn::Mul(Bearing(axis), Level()) : Given(axis);
  }
  HWY_INLINE FloatVector Up() const { return FromZenith ? GivenLevel() : Given(2); }
  HWY_INLINE FloatVector Level() const { return FromZenith ? Given(2) : GivenLevel(); }
  HWY_INLINE FloatVector Bearing(int axis) const { return hn::Div(Given(axis), GivenLevel()); }

  HWY_INLINE FloatVector Ramp(FloatVector slope) const {
    const auto flat = hn::Mul(Up(), Splat(std::sqrt(0.5)));
    return hn::MulAdd(slope, hn::Mul(hn::Sub(Splat(std::sqrt(2)), Up()), Level()), flat);
  }

  HWY_INLINE FloatVector StandardScore(FloatVector slope) const {
    const SlopeSpread& spread = light.spread;
    const auto east = Bearing(0);
    const auto north = Bearing(1);
    const auto mean = hn::MulAdd(east, Splat(spread.east), hn::Mul(north, Splat(spread.north)));
    const auto variance = hn::MulAdd(
        east,
        hn::MulAdd(east, Splat(spread.eastVariance), hn::Mul(north, Splat(2 * spread.covariance))),
        hn::Mul(hn::Mul(north, north), Splat(1 - spread.eastVariance)));
    return hn::Div(hn::MulSub(slope, Splat(spread.scale), mean),
                   hn::Sqrt(hn::Max(variance, Splat(1e-4))));
  }

  /// At night a style has its darkest shade, even on slopes that face the sun through the planet.
  HWY_INLINE FloatVector Dimmed(FloatVector shade, float darkest) const {
    const auto night = hn::Clamp(hn::Mul(hn::Sub(Splat(light.dusk[0]), Given(2)),
                                         Splat(1 / (light.dusk[0] - light.dusk[1]))),
                                 Splat(0), Splat(1));
    return hn::MulAdd(night, hn::Sub(Splat(darkest), shade), shade);
  }
};
