"""What a first visit downloads."""

from benchmarks.page_weight import requests_of


def test_the_heaviest_table_stays_under_150_kb(visit):
    host = visit()
    link = host.start("klondike", pace=None)
    host.turn()
    cold = visit(storage_state={"cookies": host.context.cookies()})
    asked = requests_of(cold.page)
    cold.page.goto(link)
    cold.connected()
    cold.page.evaluate("document.fonts.ready")
    sizes = [request.sizes() for request in asked.copy()]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 50_000 < weight < 150_000
