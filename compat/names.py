"""Every released name that is no longer where it was."""

MODULES = {
    "benchmarks.chromium": "tests.harness.chromium",
    "benchmarks.kon_batches": "training.kon_batches",
    "benchmarks.kon_compiled": "training.kon_compiled",
    "benchmarks.kon_learning": "training.kon_learning",
    "benchmarks.kon_simulator": "training.kon_simulator",
    "benchmarks.kon_training": "training.kon_training",
    "benchmarks.players": "tests.harness.players",
    "benchmarks.servers": "tests.harness.servers",
    "benchmarks.site": "tests.harness.site",
    "games.broadcast": "games.tables.broadcast",
    "games.catalogue": "games.views.catalogue",
    "games.chores": "games.jobs.periodic",
    "games.counting": "games.jobs.ended_games",
    "games.editing": "games.tables.editing",
    "games.engine.workshop": "games.jobs.pool_jobs",
    "games.frames": "games.tables.frames",
    "games.history": "games.tables.history",
    "games.housekeeping": "games.jobs.cleanup",
    "games.outages": "games.tables.outages",
    "games.reviews": "games.analysis.reviews",
    "games.rows": "games.tables.sql",
    "games.rules.chess.pgn_text": "games.engine.movetext",
    "games.sitting": "games.tables.snapshot",
    "games.thinking": "games.jobs.pool",
    "games.timing": "games.tables.schedule",
    "games.views.home": "lobby.views.home",
    "ladder.boards": "ladder.ladders",
    "ladder.keeping": "ladder.updates",
    "ladder.views.queue": "lobby.views.search",
}
"""A released module, and the module that it is today."""

MEMBERS = {
    "benchmarks.faults": {"CSRF": "tests.harness.players:CSRF"},
    "games.actions.advance": {
        "MISSES_TO_LEAVE": "compat.tables:MISSES_TO_LEAVE",
        "STAND_IN_LEVEL": "compat.tables:STAND_IN_LEVEL",
        "MISSES_TO_STAND_IN": "games.actions.timeouts:MISSES_TO_STAND_IN",
    },
    "games.actions.chat": {"Ears": "games.actions.chat:ChatFilter"},
    "games.actions.create": {"Clock": "games.engine.clock:TimeControl"},
    "games.actions.endings": {"require_play": "compat.tables:require_play"},
    "games.actions.seating": {"check_ranked": "compat.tables:check_ranked"},
    "games.analysis.reviews": {
        name: f"compat.reviews:{name}" for name in ("SECONDS_A_CALL", "Step", "advance")
    },
    "games.engine.game": {
        "Reviewer": "compat.reviews:Reviewer",
        "Game.reviewer": "compat.reviews:no_reviewer",
    },
    "games.jobs.pool_jobs": {"judge_round": "compat.reviews:judge_round"},
    "games.rules.kon.game": {"Kon.reviewer": "compat.kon_review:reviewer"},
    "games.rules.kon.review": {
        name: f"compat.kon_review:{name}"
        for name in (
            *("LISTS", "TURNING_POINTS", "SMALLEST_SWING", "DIGITS"),
            *("KonReviewer", "judge_move"),
        )
    },
    "games.rules.kon.review.words": {
        name: f"compat.kon_stories:{name}"
        for name in (
            *("GOOD_DEAL", "BAD_DEAL", "MY_STORIES", "RIVALS_STORIES", "RESHUFFLED_DRAW"),
            "story",
        )
    },
    "games.views.review": {"NOTABLE_COST": "compat.reviews:NOTABLE_COST"},
    "games.jobs.periodic": {"Chore": "games.jobs.periodic:PeriodicJob"},
    "games.jobs.pool": {
        "submit": "compat.tables:submit",
        "wait_for": "compat.tables:wait_for",
    },
    "games.models": {
        "Seat.wins": "compat.tables:wins",
        "Table.is_ranked": "compat.tables:is_ranked",
    },
    "games.tables.broadcast": {
        "Outlets": "compat.tables:Outlets",
        "table_message": "compat.tables:table_message",
        "table_saved": "compat.tables:table_saved",
    },
    "games.tables.frames": {
        "for_seat": "compat.tables:for_seat",
        "hints_allowed": "compat.tables:hints_allowed",
        "personal": "compat.tables:personal",
        "shared": "compat.tables:shared",
    },
    "games.tables.outages": {"recovering": "compat.tables:recovering"},
    "games.tables.schedule": {
        "ABSENCE_SECONDS": "compat.tables:ABSENCE_SECONDS",
        "OPENING_SECONDS": "compat.tables:OPENING_SECONDS",
        "RANKED_OPENING_SECONDS": "compat.tables:RANKED_OPENING_SECONDS",
        "allowance": "compat.tables:allowance",
        "banks_run": "compat.tables:banks_run",
        "chance_seconds": "compat.tables:chance_seconds",
        "is_picked": "compat.tables:is_picked",
        "may_rush": "compat.tables:may_rush",
        "next_step": "compat.tables:next_step",
        "nobody_in_game": "compat.tables:nobody_in_game",
        "pace": "compat.tables:pace",
        "takes_entropy": "compat.tables:takes_entropy",
        "FIRST_MOVE_SECONDS": "games.engine.clock:FIRST_MOVE_SECONDS",
        "NETWORK_GRACE_SECONDS": "games.engine.clock:NETWORK_GRACE_SECONDS",
    },
    "games.tables.snapshot": {
        "Sitting": "games.tables.snapshot:Snapshot",
        "Snapshot.may_seat_bots": "compat.tables:may_seat_bots",
    },
    "games.engine.movetext": {
        "DASHES": "games.engine.splitting:DASHES",
        "INVISIBLE": "games.engine.splitting:INVISIBLE",
    },
    "games.engine.playback": {"records_in": "compat.files:records_in"},
    "games.views.replay": {"LONGEST_NAME": "games.engine.files:LONGEST_NAME"},
    "games.tables.sql": {"read": "compat.tables:read"},
    "moderation.models": {"Sanction.appeal": "compat.moderation:appeal"},
    "ladder.queue": {
        "FRESH": "ladder.answers:FRESH",
        "LAPSED": "ladder.matcher:LAPSED",
        "FIRST_RANGE": "ladder.matcher:FIRST_RANGE",
        "WIDENING_A_SECOND": "ladder.matcher:WIDENING_A_SECOND",
        "reach": "ladder.matcher:reach",
        "TABLE_SIZES": "compat.lobby:TABLE_SIZES",
    },
    "ladder.tags": {
        "daily_games": "compat.lobby:daily_games",
        "is_queued": "compat.lobby:is_queued",
    },
    "lobby.views.home": {"HOST_AWAY": "lobby.lists:HOST_AWAY"},
    "lobby.views.search": {"SHOWN": "compat.lobby:SHOWN"},
    "ladder.storage": {
        "Shelf": "ladder.storage:RowStore",
        "SHELVES": "ladder.storage:ROW_STORES",
    },
}
"""By today's module: a released name or `Class.member`, and what it is today or its adapter."""
