#include "Core/ColorFiles/GmtColors.h"

#include "Core/ColorFiles/GmtNames.h"

namespace hillshade::colorfiles {
namespace {

using Triple = std::array<double, 3>;

Rgb RgbOf(const Triple& hsv) {
  const auto channel = [&](double offset) {
    const double sector = std::fmod(offset + 6 * hsv[0], 6);
    return hsv[2] * (1 - hsv[1] * std::clamp(std::min(sector, 4 - sector), 0.0, 1.0));
  };
  return {channel(5), channel(3), channel(1)};
}

Triple Between(const Triple& from, const Triple& to, double share) {
  return {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1]),
          from[2] + share * (to[2] - from[2])};
}

GmtColor FromNumbers(const Line& line, const Fields& numbers, bool hsv) {
  if (numbers.size() == 4) {
    const double light = 1 - line.Share(numbers[3], 100);
    const auto channel = [&](int ink) { return light * (1 - line.Share(numbers[ink], 100)); };
    return FromRgb({channel(0), channel(1), channel(2)});
  }
  if (hsv) {
    const Triple given = {line.Share(numbers[0], 360), line.Share(numbers[1], 1),
                          line.Share(numbers[2], 1)};
    return {RgbOf(given), given};
  }
  return FromRgb(
      {line.Share(numbers[0], 255), line.Share(numbers[1], 255), line.Share(numbers[2], 255)});
}

} // namespace

GmtColor FromRgb(const Rgb& rgb) {
  const auto top = static_cast<std::size_t>(std::max_element(rgb.begin(), rgb.end()) - rgb.begin());
  const double chroma = rgb[top] - *std::min_element(rgb.begin(), rgb.end());
  if (chroma == 0) {
    return {rgb, {0, 0, rgb[top]}};
  }
  const double sector =
      2 * static_cast<double>(top) + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
  return {rgb, {(sector < 0 ? sector + 6 : sector) / 6, chroma / rgb[top], rgb[top]}};
}

GmtColor ParseGmtColor(const Line& line, const Fields& fields, bool hsvModel,
                       const ColorNames& names) {
  if (fields.size() > 1) {
    return FromNumbers(line, fields, hsvModel);
  }
  const std::string_view field = fields[0].substr(0, fields[0].find('@')); // transparency follows
  if (ToNumber(field)) {
    return FromNumbers(line, {field, field, field}, false);
  }
  if (field.rfind('#', 0) == 0) {
    return FromRgb(HexColor(line, field));
  }
  if (const Fields parts = Split(field, "/"); parts.size() == 3 || parts.size() == 4) {
    return FromNumbers(line, parts, false);
  }
  // Not at the sign of an exponent, as in 120-1e-05-1.
  Fields parts = Split(field, "-");
  for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
    if (parts[index].back() == 'e') {
      parts[index] = {parts[index].data(), parts[index].size() + 1 + parts[index + 1].size()};
      parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(index) + 1);
    }
  }
  if (parts.size() == 3 && field[0] != '-') {
    return FromNumbers(line, parts, true);
  }
  const std::optional<Rgb> named = GmtColorNamed(field, names);
  if (!named) {
    line.Fail(Quoted(fields[0]) +
              " is not a colour. Write r/g/b, h-s-v, c/m/y/k, #rrggbb, a grey level or a name");
  }
  return FromRgb(*named);
}

void AddHsvCurve(double low, const GmtColor& from, double high, const GmtColor& to,
                 ColorStops& stops) {
  const auto colorAt = [&](double share) { return RgbOf(Between(from.hsv, to.hsv, share)); };
  const auto isStraight = [&](double begin, double end) {
    double error = 0;
    for (const double part : {0.25, 0.5, 0.75}) {
      const Rgb chord = Between(colorAt(begin), colorAt(end), part);
      const Rgb curve = colorAt(begin + part * (end - begin));
      for (std::size_t channel = 0; channel < 3; ++channel) {
        error = std::max(error, std::abs(chord[channel] - curve[channel]));
      }
    }
    return error < 0.4 / 255;
  };

  // A stack of the shares still to reach. The curve has a corner at each sixth of a turn.
  std::vector<double> pending = {1};
  for (int sixth = 1; sixth < 6 && from.hsv[0] != to.hsv[0]; ++sixth) {
    const double share = (sixth / 6.0 - from.hsv[0]) / (to.hsv[0] - from.hsv[0]);
    if (share > 1e-6 && share < 1 - 1e-6) {
      pending.push_back(share);
    }
  }
  std::sort(pending.rbegin(), pending.rend());
  for (double reached = 0; reached < 1;) {
    if (!isStraight(reached, pending.back())) {
      pending.push_back((reached + pending.back()) / 2);
      continue;
    }
    reached = pending.back();
    pending.pop_back();
    if (reached < 1) {
      stops.push_back({low + reached * (high - low), colorAt(reached)});
    }
  }
}

} // namespace hillshade::colorfiles
