"""Where Kon's networks are kept, and how they are read and run."""

from pathlib import Path

from games.engine.networks import Floats, Layers, forward, load, save

__all__ = ["WEIGHTS", "Floats", "Layers", "forward", "load", "save"]

WEIGHTS = Path(__file__).with_name("weights.npz")
