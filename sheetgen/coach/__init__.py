"""Exact values, hints, opponents and simulation. It needs the extra ``coach``."""

from sheetgen.coach.hints.advice import Advice, advise
from sheetgen.coach.hints.hindsight import costliest
from sheetgen.coach.players.opponents import choose_move, wants_reroll
from sheetgen.coach.simulation.counting import simulate
from sheetgen.coach.solver.plans import solve

__all__ = ["Advice", "advise", "choose_move", "costliest", "simulate", "solve", "wants_reroll"]
