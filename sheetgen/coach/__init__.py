"""Exact values, hints, opponents and simulation. It needs the extra ``coach``."""

from sheetgen.coach.hints.advice import Advice, Alternative, advise
from sheetgen.coach.hints.hindsight import PricedDecision, costliest, price, review
from sheetgen.coach.players.opponents import choose_move, wants_reroll
from sheetgen.coach.players.roster import OPPONENTS, STRATEGIES, prepare
from sheetgen.coach.simulation.counting import Simulation, simulate
from sheetgen.coach.solver.plans import Solution, solve

__all__ = [
    "OPPONENTS",
    "STRATEGIES",
    "Advice",
    "Alternative",
    "PricedDecision",
    "Simulation",
    "Solution",
    "advise",
    "choose_move",
    "costliest",
    "prepare",
    "price",
    "review",
    "simulate",
    "solve",
    "wants_reroll",
]
