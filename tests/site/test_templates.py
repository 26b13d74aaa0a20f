"""Templates keep to the layers of the code, and name all that they use."""

import re

from django.conf import settings
from django.template.loader import get_template

from core.hooks import SLOTS
from konsite.layers import LAYERS
from tests.harness.site import ROOT

FOLDER = ROOT / "templates"
SOURCES = {
    path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.*")
}
# Folders that are not named after their app. Loose files are the site's own.
APP_OF = dict.fromkeys(["account", "allauth", "mfa", "socialaccount"], "accounts")
APP_OF |= {"admin": "backoffice", "rules": "games", "": "konsite"}
# Every page stands in the site's frame.
FRAMES = {"base.html", "skeleton.html"}


def app_of(template):
    folder = template.partition("/")[0] if "/" in template else ""
    return APP_OF.get(folder, folder)


def apps_used_by(template):
    """What is in `parts/` belongs to no app, and counts for whoever includes it."""
    source = SOURCES.get(template, "")
    used = {name for names in re.findall(r"{% load (.+?) %}", source) for name in names.split()}
    for other in set(re.findall(r'{% (?:include|extends) "(.+?)"', source)) - FRAMES:
        used |= apps_used_by(other) if app_of(other) == "parts" else {app_of(other)}
    return used & set(LAYERS)


def test_every_template_loads_the_tags_that_it_uses_and_includes_what_exists():
    assert "builtins" not in settings.TEMPLATES[0]["OPTIONS"]
    for name, source in SOURCES.items():
        for each in (name, *re.findall(r'{% include "(.+?)"', source)):
            get_template(each)


def test_templates_load_and_include_only_downwards():
    upwards = {
        (template, used)
        for template in SOURCES
        if app_of(template) != "parts"
        for used in apps_used_by(template)
        if LAYERS.index(used) < LAYERS.index(app_of(template))
    }
    assert upwards == set()


def test_every_slot_is_filled_and_every_filling_has_its_slot():
    slots = {name for text in SOURCES.values() for name in re.findall(r'{% slot "(.+?)"', text)}
    assert slots == set(SLOTS)
    assert {template for filling in SLOTS.values() for _order, template in filling} <= set(SOURCES)
