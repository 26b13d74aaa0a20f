"""The game interface, chance, records and the referee. Pure Python: no Django."""
