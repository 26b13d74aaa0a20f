"""«Паук»: gather eight runs of one suit from king to ace."""

from games.rules.spider.game import Spider

GAME = Spider()
