"""How one car's speed follows another's, at the frequency at which the lead's swings most.

Spectra are taken by weighted least squares at that one frequency. With even sampling that is a
Hann-windowed Fourier transform; unlike one, it needs nothing made up for the gaps.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.signal import find_peaks

from simulator.measures.signals import Signal
from simulator.tables import Array

FEWEST_SWINGS = 2
SEGMENTS = 15  # overlapping by half; fewer if that leaves each less than two swings

_GRID_HZ = 4.0
_MOST_POINTS = 1 << 18
_STEADY_MPS = 1e-6
_ABOVE_SIDE_LOBES = 0.15


@dataclass(frozen=True)
class Following:
    frequency_hz: float
    coherence: float | None  # magnitude squared
    gain: float
    delay_s: float | None  # positive when the follower lags; within half a swing


def following(lead: Signal, own: Signal) -> Following | None:
    """None unless the lead's speed swings at least twice."""
    if not lead or not own or (frequency := _dominant_hz(lead)) is None:
        return None
    start, end = max(lead.times[0], own.times[0]), min(lead.times[-1], own.times[-1])
    if (end - start) * frequency < FEWEST_SWINGS - 0.1:
        return None
    cause, effect = (_swing(signal, frequency, start, end) for signal in (lead, own))
    if cause is None or effect is None or abs(cause) < _STEADY_MPS:
        return None
    if abs(effect) < _STEADY_MPS:
        return Following(frequency, 0.0, 0.0, None)
    delay = -float(np.angle(effect / cause)) / (2 * math.pi * frequency)
    coherence = _coherence(lead, own, frequency, start, end)
    return Following(frequency, coherence, abs(effect / cause), delay)


def _dominant_hz(lead: Signal) -> float | None:
    times, seconds = lead.times - lead.times[0], lead.times[-1] - lead.times[0]
    line = np.polynomial.Polynomial.fit(times, lead.values, 1, w=np.sqrt(lead.weights))
    swing = lead.values - line(times)
    if np.abs(swing).max() < _STEADY_MPS:
        return None
    rate = min(_GRID_HZ, 1 / lead.interval_s, _MOST_POINTS / seconds)
    areas = np.bincount((times * rate).astype(int), swing * lead.weights)
    padded = 8 * len(areas)
    spectrum = np.abs(np.fft.rfft(areas * np.hanning(len(areas)), padded))
    frequencies = np.fft.rfftfreq(padded, 1 / rate)
    peaks = find_peaks(spectrum, height=_ABOVE_SIDE_LOBES * spectrum.max())[0]
    peaks = peaks[frequencies[peaks] * seconds >= FEWEST_SWINGS - 0.3]  # slower is drift
    if not len(peaks):
        return None
    rough = frequencies[peaks[spectrum[peaks].argmax()]]

    def unexplained(frequency: float) -> float:
        return _fit(lead, frequency, lead.times[0], lead.times[-1], trend=True)[1]

    near = (rough - 0.5 / seconds, rough + 0.5 / seconds)
    return float(minimize_scalar(unexplained, bounds=near, options={"xatol": 1e-4 / seconds}).x)


def _coherence(
    lead: Signal, own: Signal, frequency: float, start: float, end: float
) -> float | None:
    """Welch's estimate. It takes three segments, since one alone always gives 1."""
    seconds = end - start
    length = min(max(2 / frequency, 2 * seconds / (SEGMENTS + 1)), seconds / 2)
    swings = [
        [_swing(signal, frequency, first, first + length, trend=False) for signal in (lead, own)]
        for first in np.linspace(start, end - length, round(2 * seconds / length) - 1)
    ]
    whole = np.array([pair for pair in swings if None not in pair])
    if len(whole) < 3:
        return None
    cause, effect = whole.T
    powers = np.vdot(cause, cause).real * np.vdot(effect, effect).real
    return min(1.0, float(abs(np.vdot(cause, effect)) ** 2 / powers)) if powers else 0.0


def _swing(
    signal: Signal, frequency: float, start: float, end: float, trend: bool = True
) -> complex | None:
    """The complex amplitude at `frequency`. None if gaps leave too little to tell it by."""
    seen_s = signal.weights[(signal.times >= start) & (signal.times <= end)].sum()
    if seen_s < min(0.7 * (end - start), 1.5 / frequency):
        return None
    return _fit(signal, frequency, start, end, trend)[0]


def _fit(
    signal: Signal, frequency: float, start: float, end: float, trend: bool
) -> tuple[complex, float]:
    """A sinusoid on a level or a slope: its amplitude, and the squared error that is left."""
    inside = slice(*np.searchsorted(signal.times, [start, end]))
    place = (signal.times[inside] - start) / (end - start)
    phase = 2 * math.pi * frequency * (end - start) * place
    terms = [np.cos(phase), -np.sin(phase), np.ones_like(place), *([place] if trend else [])]
    scale: Array = np.sqrt(signal.weights[inside]) * np.sin(math.pi * place)
    design, wanted = np.column_stack(terms) * scale[:, None], signal.values[inside] * scale
    solution = np.linalg.lstsq(design, wanted)[0]
    return complex(*solution[:2]), float(np.sum((design @ solution - wanted) ** 2))
