// Sight and hearing.
#pragma once

#include "navbench/sim/motion.hpp"
#include "navbench/sim/record.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {

/// Whether an agent in this state sees farther.
constexpr bool is_alert(State state) {
  return state == State::investigate || state == State::pursue || state == State::search ||
         state == State::alarm;
}

inline bool sees(const Body& eye, const Senses& senses, bool alert, Position target,
                 const Arena& arena) {
  constexpr double rounding = 1e-9;
  const Position line = target - eye.position;
  const double away = length(line);
  return away <= (alert ? senses.alert_sight : senses.sight) &&
         dot(line, eye.facing) >= away * std::cos(radians(senses.cone / 2)) - rounding &&
         arena.sight().is_clear(eye.position, target);
}

/// Sound passes through walls.
inline bool hears(const Body& ear, const Senses& senses, const Body& target) {
  return target.engines_on && length(target.position - ear.position) < senses.hearing;
}

}  // namespace navbench::detail::sim
