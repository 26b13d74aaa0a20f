"""Playing Kon on its board."""

from tests.browser.visitor import SETTLE_MS

SHORT = {"preset": "custom", "option_chips": 1, "option_ante_every": 1}


def tap(visitor, table, move):
    """Make the move with the board's own controls."""
    action, *rest = move.split()
    visitor.page.wait_for_timeout(SETTLE_MS)
    if rest:
        visitor.page.click(f'.hand button[data-card="{rest[0]}"]')
    visitor.page.click(f'[data-move="{move}"]' if rest else f'[data-do="{action}"]')
    visitor.shows(table["seq"] + 1)


def simple_move(table):
    total = table["view"]["sums"][table["seat"]]
    throws = [move for move in table["legal"] if move.startswith("throw")]
    return throws[0] if throws else "flip" if total < 12 else "stop"


def play_out(visitors, by_hand=10**6):
    """Play to the end. After so many moves on the board, the rest go through the API."""
    for number in range(5000):
        table = visitors[0].table()
        if table["status"] != "playing":
            break
        tables = [(visitor, visitor.table()) for visitor in visitors]
        visitor, table = next((pair for pair in tables if pair[1]["legal"]), (None, None))
        if visitor is None:
            visitors[0].page.wait_for_timeout(30)
        elif table["view"]["settled"]:
            # The table may say it first.
            move = {"seq": table["seq"], "move": "stop"}
            visitor.send(f"/api/v1/tables/{table['id']}/moves", data=move)
        elif number < by_hand:
            visitor.shows(table["seq"])
            tap(visitor, table, simple_move(table))
        else:
            visitor.post(
                f"/api/v1/tables/{table['id']}/moves",
                seq=table["seq"],
                move="stop" if visitor is visitors[0] else "flip",
            )
    for visitor in visitors:
        visitor.page.wait_for_selector("#result[open]")
    return table


def friends(visit, host=None, other=None, name=None, **fields):
    host, other = host or visit(), other or visit()
    other.join(host.start("kon", **{"mode": "friends", "seats": 2, "clock": "none"} | fields), name)
    for visitor in (host, other):
        visitor.page.wait_for_selector(".hand button")
    return host, other
