"""What the tests of games on the device and of the offline site share."""

from games.rules.sudoku.search import solutions

NO_NETWORK = ["Failed to load resource", "WebSocket", "fetching the script"]
HELD = "() => JSON.parse(localStorage.getItem('held-game:' + location.hash.slice(1)))"
WRITE_DIGITS = """(digits) => digits.forEach(([cell, digit]) => {
    document.querySelector(`[data-cell="${cell}"]`).click();
    document.querySelector(`[data-digit="${digit}"]`).click();
})"""
IS_WHOLE = """async (folder) => {
    const name = (await caches.keys()).find((name) => name.includes(folder));
    return Boolean(name && await caches.match("/whole", { cacheName: name }));
}"""
FOLDERS_USED = """() => [...new Set(performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/\\/static\\/\\w+\\//) ?? []))]"""


def until(player, read, expected):
    for _attempt in range(1200):
        if read() == expected:
            return
        player.page.wait_for_timeout(50)
    assert read() == expected


def install(player):
    """Open one page, wait for the worker to keep the site, and return its folder of files."""
    player.page.goto("/fair-play/")
    [folder] = player.page.evaluate(FOLDERS_USED)
    until(player, lambda: player.page.evaluate(IS_WHOLE, folder), True)
    return folder


def start(player, game):
    player.page.click(f'form[data-game="{game}"] button')
    player.page.wait_for_selector('[data-turn="mine"]')
    return player.page.url


def solve_sudoku(player, cells=slice(None)):
    puzzle = player.page.evaluate(HELD)["deal"]
    digits = [(at, digit) for at, digit in enumerate(solutions(puzzle)[0]) if puzzle[at] == "."]
    player.page.evaluate(WRITE_DIGITS, digits[cells])
