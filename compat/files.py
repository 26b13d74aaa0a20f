"""Released ways of reading a file."""

import io

from games.engine import files
from games.engine.game import Json


def records_in(data: bytes) -> list[Json]:
    return [files.record_of(game) for game in files.listed(io.BytesIO(data))]
