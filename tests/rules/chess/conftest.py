from tests.rules.chess.engines import fake_engine, no_engine, real_engine

__all__ = ["fake_engine", "no_engine", "real_engine"]
