"""The processor time that each page takes the server, on a site with the demo's players."""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import httpx

from background.processes import seconds_used
from tests.harness.site import Site

TARGET_SECONDS = 0.025
ROUNDS = 5
SEEDING = """
import json
from django.db.models import Count
from accounts.callers import Caller
from accounts.models import User
from games.models import Table
from tests.tables import browser_of, open_table
from tournaments.models import Tournament
busiest = User.objects.filter(is_guest=False).annotate(games=Count("seats")).latest("games")
User.objects.filter(pk=busiest.pk).update(is_staff=True, is_superuser=True)
print(json.dumps({
    "session": browser_of(Caller(busiest)).cookies["sessionid"].value,
    "name": busiest.username,
    "live": open_table([Caller(busiest)], bots=["easy"]),
    "ended": Table.objects.filter(game="kon", status="finished", day=None).latest("pk").code,
    "tournament": Tournament.objects.latest("pk").get_absolute_url(),
}))
"""
PAGES = (
    "/", "/today/", "/games/kon/", "/games/chess/", "/games/durak/", "/games/nardy/",
    "/games/klondike/", "/games/long-nardy/", "/rules/kon/", "/t/{live}/", "/t/{ended}/",
    "/t/{ended}/replay/", "/solo/", "/search/", "/daily/kon/", "/ladder/kon/", "/players/{name}/",
    "/players/{name}/games/", "/my-games/", "/awards/", "/friends/", "/notifications/",
    "/tournaments/", "/tournaments/new/", "{tournament}", "/settings/", "/open/", "/bots/",
    "/privacy/",
)  # fmt: skip
ADMIN = ("/admin/", "/admin/games/table/", "/admin/accounts/user/", "/admin/moderation/report/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=10, help="of each page in a round")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        site.manage("demo", "--games=30")
        made = json.loads(site.python(SEEDING))
        cookies = {"sessionid": made["session"]}
        rounds = defaultdict(list)
        with httpx.Client(base_url=site.url, cookies=cookies, timeout=60) as http:
            urls = {
                page: http.get(page.format(**made), follow_redirects=True).raise_for_status().url
                for page in (*PAGES, *ADMIN)
            }
            # The host's speed drifts within seconds, so the pages take turns.
            for page, url in [*urls.items()] * ROUNDS:
                before = seconds_used(site.process.pid)
                for _request in range(given.requests):
                    http.get(url).raise_for_status()
                rounds[page].append((seconds_used(site.process.pid) - before) / given.requests)
    times = {page: statistics.median(seconds) for page, seconds in rounds.items()}
    for page in sorted(times, key=times.__getitem__):
        print(f"{1000 * times[page]:5.1f} ms {page}")
    over = sum(seconds > TARGET_SECONDS for seconds in times.values())
    print(f"{over} of {len(times)} pages take over {1000 * TARGET_SECONDS:.0f} ms.")


if __name__ == "__main__":
    main()
