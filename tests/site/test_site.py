"""Safe defaults, translations, the API's schema and the layout of the code."""

import os
import re
import runpy
import subprocess
import sys
import traceback
from collections import defaultdict

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.test import Client

from konsite import proxies, translations
from tests.harness.site import ROOT

SETTINGS = str(ROOT / "konsite/settings.py")


def manage(tmp_path, *arguments, **environment):
    own = {"KON_DATA_DIR": str(tmp_path), "PATH": os.environ["PATH"]} | environment
    return subprocess.run(
        [sys.executable, "-m", "konsite", *arguments],
        cwd=ROOT,
        env=own,
        capture_output=True,
        text=True,
    )


@pytest.mark.django_db
def test_pages_are_safe_by_default(settings):
    page = Client().get("/")
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert (settings.DATA_DIR / "secret-key").stat().st_mode & 0o077 == 0
    statuses = {
        host: Client().get("/", headers={"host": host}).status_code
        for host in ("192.168.1.5:8000", "example.org")
    }
    assert statuses == {"192.168.1.5:8000": 200, "example.org": 400}


@pytest.mark.slow
def test_the_deployment_check_is_clean(tmp_path):
    done = manage(
        tmp_path, "check", "--deploy", "--fail-level=WARNING", KON_URL="https://kon.example"
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({}, "need REDIS_URL"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "need PostgreSQL"),
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must start with"),
        ({"KON_RATE_LIMITS": "maybe"}, "must be on or off"),
    ],
)
@pytest.mark.slow
def test_a_setting_that_cannot_work_is_refused_with_the_reason(tmp_path, environment, cause):
    done = manage(tmp_path, "serve", "--workers=2", **environment)
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql://kon:hush/1@127.0.0.1/kon"),
        ("DATABASE_URL", "postgresql://kon:12#hush@127.0.0.1/kon"),
        ("REDIS_URL", "redis://:[hush]@127.0.0.1"),
        ("REDIS_URL", "redis://:hush?@127.0.0.1"),
        ("KON_SMTP_URL", "smtp://kon:hush@127.0.0.1:port"),
        ("KON_SMTP_URL", "smtp://kon:hush"),
        ("KON_SMTP_URL", "smtp://kon:hush-тсс@127.0.0.1"),
        ("KON_URL", "https://"),
        ("KON_URL", "https://кон..example"),
    ],
)
def test_a_bad_address_is_refused_without_showing_its_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        runpy.run_path(SETTINGS)
    assert "hush" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize("given", ["p/a#s?s@[:]", "p%2Fa%23s%3Fs%40%5B%3A%5D"])
def test_an_smtp_password_may_be_escaped_or_not(monkeypatch, given):
    monkeypatch.setenv("KON_SMTP_URL", f"smtps://kon@mail.example:{given}@mail.example")
    read = runpy.run_path(SETTINGS)
    assert [read[f"EMAIL_{name}"] for name in ("HOST_USER", "HOST_PASSWORD", "HOST", "PORT")] == [
        "kon@mail.example",
        "p/a#s?s@[:]",
        "mail.example",
        465,
    ]


@pytest.mark.parametrize(
    ("choice", "taken"),
    [("NOTHING", [False, False]), ("SUBDOMAINS", [True, False]), ("PRELOAD", [True, True])],
)
def test_hsts_takes_subdomains_and_preloads_only_if_asked(monkeypatch, choice, taken):
    monkeypatch.setenv("KON_URL", "https://kon.example")
    monkeypatch.setenv(f"KON_HSTS_{choice}", "on")
    read = runpy.run_path(SETTINGS)
    assert [read["SECURE_HSTS_INCLUDE_SUBDOMAINS"], read["SECURE_HSTS_PRELOAD"]] == taken


@pytest.mark.django_db
def test_metrics_are_not_for_the_public(settings):
    assert Client().get("/metrics", headers={"authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "secret"
    assert Client().get("/metrics").status_code == 404
    assert (
        "kon_tables_playing 0"
        in Client().get("/metrics", headers={"authorization": "Bearer secret"}).text
    )


@pytest.mark.parametrize(
    ("trusted", "client"), [(0, "127.0.0.1"), (1, "203.0.113.7"), (2, "198.51.100.1")]
)
def test_only_what_trusted_proxies_appended_names_the_client(settings, trusted, client):
    settings.TRUSTED_PROXIES = trusted
    headers = [
        (b"x-forwarded-for", b"192.0.2.1, 198.51.100.1"),
        (b"x-forwarded-for", b"203.0.113.7"),
    ]
    assert (
        proxies.unwrap({"type": "http", "headers": headers, "client": ("127.0.0.1", 1)})["client"][
            0
        ]
        == client
    )


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)


@pytest.mark.slow
def test_every_message_has_its_russian_compiled_with_the_same_placeholders():
    in_python = defaultdict(set)
    for catalogue in translations.catalogues():
        wanted = catalogue.updated()
        assert [entry.msgid for entry in wanted.untranslated_entries()] == []
        if len(wanted):
            assert catalogue.path.with_suffix(".mo").read_bytes() == wanted.to_binary(), (
                catalogue.path
            )
        for entry in wanted:
            for text in entry.msgstr_plural.values() or [entry.msgstr]:
                assert set(re.findall(r"%\(\w+\)", text)) <= set(
                    re.findall(r"%\(\w+\)", entry.msgid + entry.msgid_plural)
                )
            if catalogue.path.stem == "django":
                in_python[entry.msgctxt, entry.msgid].add(entry.msgstr)
    # Django merges the games' catalogues, so one message must not mean two things.
    assert {key: texts for key, texts in in_python.items() if len(texts) > 1} == {}
