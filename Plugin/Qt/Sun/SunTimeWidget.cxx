#include "Plugin/Qt/Sun/SunTimeWidget.h"

#include "Plugin/Qt/Sun/SunValues.h"

#include <vtkSMProperty.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QDateTimeEdit>
#include <QDoubleSpinBox>
#include <QSlider>
#include <QTimeZone>

#include <cmath>

namespace hillshade {
namespace {

constexpr int MinutesPerDay = 24 * 60;

QWidget* Packed(QBoxLayout::Direction direction, std::initializer_list<QWidget*> widgets) {
  auto* box = new QWidget;
  auto* layout = new QBoxLayout(direction, box);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  for (QWidget* widget : widgets) {
    layout->addWidget(widget);
  }
  return box;
}

QDoubleSpinBox* Degrees(const QString& suffix, double most) {
  auto* field = new QDoubleSpinBox;
  field->setRange(-most, most);
  field->setSuffix(suffix);
  field->setKeyboardTracking(false);
  return field;
}

} // namespace

SunTimeWidget::SunTimeWidget(vtkSMProxy* owner, QWidget* parent)
    : LiveWidget(owner, parent), time(Watch("SunTime")), location(Watch("SunLocation")),
      locationInUse(Watch("SunLocationInUse")), enabled(new QCheckBox(tr("Sun by Date and Time"))),
      date(new QDateEdit), clock(new QTimeEdit), dayTime(new QSlider(Qt::Horizontal)),
      longitude(Degrees(tr("° east"), 360)), latitude(Degrees(tr("° north"), 90)) {
  setShowLabel(false);
  setChangeAvailableAsChangeFinished(false);
  QWidget* moment = Packed(QBoxLayout::LeftToRight, {date, clock});
  place = Packed(QBoxLayout::LeftToRight, {longitude, latitude});
  details = Packed(QBoxLayout::TopToBottom, {moment, dayTime, place});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(enabled);
  column->addWidget(details);
  enabled->setObjectName("Enabled");
  details->setObjectName("Details");
  moment->setObjectName("Moment");
  date->setObjectName("Date");
  date->setDisplayFormat("yyyy-MM-dd");
  date->setCalendarPopup(true);
  date->setKeyboardTracking(false);
  clock->setObjectName("Clock");
  clock->setDisplayFormat("HH:mm 'UTC'");
  clock->setKeyboardTracking(false);
  dayTime->setObjectName("DayTime");
  dayTime->setToolTip(tr("The local day, from midnight to midnight."));
  dayTime->setRange(0, MinutesPerDay - 1);
  dayTime->setSingleStep(5);
  dayTime->setPageStep(60);
  place->setObjectName("Place");
  place->setToolTip(tr("Where on Earth the data lies."));

  connect(enabled, &QCheckBox::toggled, this, &SunTimeWidget::Switch);
  const auto typed = [this] { SetMoment({date->date(), clock->time(), QTimeZone::utc()}); };
  connect(date, &QDateEdit::dateChanged, this, typed);
  connect(clock, &QTimeEdit::timeChanged, this, typed);
  connect(dayTime, &QSlider::sliderPressed, this, [this] { BeginDrag(tr("Move Sun")); });
  connect(dayTime, &QSlider::sliderReleased, this, &SunTimeWidget::EndDrag);
  connect(dayTime, &QSlider::valueChanged, this,
          [this](int minutes) { SetLocalTime(Moment().addSecs(SecondsAhead()).date(), minutes); });
  for (QDoubleSpinBox* field : {longitude, latitude}) {
    connect(field, qOverload<double>(&QDoubleSpinBox::valueChanged), this, [this] {
      Propose(location, {longitude->value(), latitude->value()});
      Changed();
    });
  }
  SunTimeWidget::Refresh();
}

std::optional<QPointF> SunTimeWidget::Place() const {
  const auto given = PairIn(vtkSMUncheckedPropertyHelper(location));
  return given || !locationInUse ? given : PairIn(vtkSMPropertyHelper(locationInUse));
}

int SunTimeWidget::SecondsAhead() const {
  return 60 * qRound(std::remainder(Place().value_or(QPointF()).x(), 360) / 360 * MinutesPerDay);
}

QDateTime SunTimeWidget::Moment() const {
  // Qt would take a time without a zone as this computer's.
  const QString text = vtkSMUncheckedPropertyHelper(time).GetAsString();
  const QDateTime universal = QDateTime::fromString(text + 'Z', Qt::ISODate);
  return (universal.isValid() ? universal : QDateTime::fromString(text, Qt::ISODate)).toUTC();
}

void SunTimeWidget::SetMoment(const QDateTime& moment) {
  Propose(time, {moment.isValid() ? moment.toString("yyyy-MM-ddTHH:mm") : QString("")});
  Changed();
}

void SunTimeWidget::SetLocalTime(const QDate& day, int minutes) {
  SetMoment(QDateTime(day, QTime(0, 0), QTimeZone::utc()).addSecs(60 * minutes - SecondsAhead()));
}

void SunTimeWidget::Switch(bool on) {
  if (!on) {
    SetMoment({});
    return;
  }
  if (!Place()) {
    Propose(location, {0.0, 45.0});
  }
  // A summer afternoon, which is daylight at any latitude.
  const bool south = Place().value_or(QPointF()).y() < 0;
  SetLocalTime({QDate::currentDate().year(), south ? 12 : 6, 21}, 16 * 60);
}

void SunTimeWidget::Refresh() {
  const QSignalBlocker quiet[] = {QSignalBlocker(enabled),   QSignalBlocker(date),
                                  QSignalBlocker(clock),     QSignalBlocker(dayTime),
                                  QSignalBlocker(longitude), QSignalBlocker(latitude)};
  const bool on = IsTimed(time);
  enabled->setChecked(on);
  details->setVisible(on);
  if (const QDateTime moment = Moment(); moment.isValid()) {
    date->setDate(moment.date());
    clock->setTime(moment.time());
    dayTime->setValue(moment.addSecs(SecondsAhead()).time().msecsSinceStartOfDay() / 60000);
  }
  const auto given = PairIn(vtkSMUncheckedPropertyHelper(location));
  place->setVisible(given || !Place());
  longitude->setValue(given.value_or(QPointF()).x());
  latitude->setValue(given.value_or(QPointF()).y());
}

} // namespace hillshade
